import type { ProfileChange } from '../../../engine/rpg/mission/census.js';
import { changesFrom } from '../../../engine/rpg/mission/census.js';
import { STAT_LIMITS, speciesNameRefusal, statRefusal } from '../../../engine/rpg/species.js';
import { statsOf } from '../../../engine/rpg/stats.js';
import type { Species } from '../../../engine/rpg/world.js';
import type { Text } from '../../terminal/style.js';
import type { FormField } from '../../widgets/form.js';
import { showForm } from '../../widgets/form.js';
import type { List } from '../../widgets/list.js';
import { separated } from '../../widgets/text.js';
import { goodsCard, goodsColumns, numberColumn, STAT_NAMES } from '../display/cards.js';
import { roleName } from '../display/tactics.js';
import { shortened } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import { confirm, numberIn } from '../shell/questions.js';
import type { Session } from '../shell/session.js';

const LISTED_CHANGES = 8;

/** Changes of role come first, since they can break an agent's team. */
function changeLines(changes: readonly ProfileChange[]): Text[] {
  const hasNewRole = ({ before, after }: ProfileChange): number => Number(before.role !== after.role);
  const lineOf = (change: ProfileChange): Text => {
    const { species, before, after } = change;
    const role = hasNewRole(change) ? [roleName(before.role), ' → ', roleName(after.role)] : '';
    const stats = STAT_NAMES.filter((stat) => before.stats[stat] !== after.stats[stat]).map(
      (stat) => `${stat.toUpperCase()} ${before.stats[stat]} → ${after.stats[stat]}`,
    );
    return separated([shortened(species.name, 12), role, ...stats]);
  };
  const sorted = changes.toSorted((one, other) => hasNewRole(other) - hasNewRole(one));
  const more = changes.length - LISTED_CHANGES;
  return [
    'The mission measures each species against all the others. For every agent, this one changes:',
    ...sorted.slice(0, LISTED_CHANGES).map(lineOf),
    ...(more > 0 ? [`and ${more} more.`] : []),
  ];
}

function addSpecies(session: Session, list: List<Species>): void {
  const { world } = session.game;
  const statFields = STAT_NAMES.map(
    (stat): FormField => ({
      label: stat.toUpperCase(),
      hint: () => `At level 1: from ${STAT_LIMITS[stat].join(' to ')}.`,
      check: (typed) => statRefusal(stat, numberIn(typed))?.reason,
    }),
  );
  showForm(session.app, {
    title: 'New species',
    fields: [{ label: 'Name', check: (name) => speciesNameRefusal(world, name)?.reason }, ...statFields],
    submit([name, ...numbers], form): void {
      const [atk, def, hp] = numbers.map(numberIn);
      const add = (): void => {
        form.dismiss();
        if (!session.perform({ type: 'add-species', name, stats: { atk, def, hp } })) return;
        list.setItems(world.species);
        list.select((species) => species === world.species.at(-1));
        session.say(`${shortened(name.trim())} now roams the forest. The shop can list it too.`);
      };
      const changes = changesFrom(world, { atk, def, hp });
      if (changes.length === 0) add();
      else confirm(session.app, 'Add', changeLines(changes), add);
    },
  });
}

export function openSpecies(session: Session): void {
  openBrowser<Species>(session, {
    title: 'Monster management',
    heading: 'Species',
    rows: () => session.game.world.species,
    columns: [...goodsColumns(statsOf, (species: Species) => species), numberColumn('Id', 5, ({ id }) => id)],
    card: (species) => goodsCard(session.game.world, species),
    bindings: (list) => [{ keys: ['a'], hint: 'add a species', run: () => addSpecies(session, list) }],
  });
}
