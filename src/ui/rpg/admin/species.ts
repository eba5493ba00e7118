import { STAT_LIMITS, speciesNameRefusal, statRefusal } from '../../../engine/rpg/species.js';
import type { Species } from '../../../engine/rpg/world.js';
import type { List } from '../../widgets/list.js';
import { goodsCard, goodsColumns, numberColumn, STAT_NAMES } from '../display/cards.js';
import { shortened } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import { type FormField, numberIn, showForm } from '../shell/form.js';
import type { Session } from '../shell/session.js';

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
      form.dismiss();
      if (!session.perform({ type: 'add-species', name, stats: { atk, def, hp } })) return;
      list.setItems(world.species);
      list.select((species) => species === world.species.at(-1));
      session.say(`${shortened(name.trim())} now roams the forest. The shop can list it too.`);
    },
  });
}

export function openSpecies(session: Session): void {
  openBrowser<Species>(session, {
    title: 'Monster management',
    heading: 'Species',
    rows: () => session.game.world.species,
    columns: [...goodsColumns((species: Species) => species), numberColumn('Id', 5, ({ id }) => id)],
    card: (species) => goodsCard(species),
    bindings: (list) => [{ keys: ['a'], hint: 'add a species', run: () => addSpecies(session, list) }],
  });
}
