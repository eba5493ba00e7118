import { printable, quoted } from '../text.js';
import { isWholeNumber } from '../whole-numbers.js';
import { type ActionPlan, type Refusal, refuse } from './state.js';
import { MAX_DEF } from './stats.js';
import { MAX_AMOUNT, nextId, type Stats, sameName, type World } from './world.js';

export const STAT_LIMITS: Record<keyof Stats, readonly [lowest: number, highest: number]> = {
  atk: [1, 99_999],
  def: [0, MAX_DEF],
  hp: [1, 99_999],
};

export function speciesNameRefusal(world: World, typed: string): Refusal | undefined {
  const name = typed.trim();
  if (name === '') return refuse('invalid', 'A species needs a name.');
  if (printable(name) !== name) return refuse('invalid', 'A name cannot hold control characters.');
  const isSameName = (other: string): boolean => sameName(other, name);
  if (world.species.some((species) => isSameName(species.name)))
    return refuse('taken', `${quoted(name)} exists already.`);
  if (!world.reserved.speciesNames.some(isSameName)) return undefined;
  return refuse('taken', `A row of this save that cannot be played already names ${quoted(name)}.`);
}

export function statRefusal(stat: keyof Stats, value: number): Refusal | undefined {
  const [lowest, highest] = STAT_LIMITS[stat];
  if (isWholeNumber(value, lowest, highest)) return undefined;
  return refuse('invalid', `${stat.toUpperCase()} must be a whole number from ${lowest} to ${highest}.`);
}

export function planSpecies(world: World, name: string, { atk, def, hp }: Stats): ActionPlan {
  const id = nextId(world.species, world.reserved.speciesId);
  if (id > MAX_AMOUNT) return refuse('limit', 'This world has used up its species ids.');
  return (
    speciesNameRefusal(world, name) ??
    statRefusal('atk', atk) ??
    statRefusal('def', def) ??
    statRefusal('hp', hp) ??
    (() => {
      const species = { id, name: name.trim(), atk, def, hp };
      world.species.push(species);
      return [{ type: 'species-added', species }];
    })
  );
}
