import { didYouMean, quoted } from '../text.js';
import { type ActionPlan, type Game, type Refusal, type RpgEvent, refuse } from './state.js';
import {
  MAX_AMOUNT,
  newUser,
  nextId,
  type Password,
  type Role,
  type Species,
  sameName,
  type User,
  type World,
} from './world.js';

const STARTER_COUNT = 5;

export function startersOf(world: World): Species[] {
  return world.species.slice(0, STARTER_COUNT);
}

export function needsStarter({ user, world }: Game): boolean {
  return user?.role === 'agent' && user.monsters.length === 0 && world.species.length > 0;
}

export function usernameRefusal(world: World, name: string): Refusal | undefined {
  if (!/^[A-Za-z0-9_-]{1,32}$/.test(name)) return refuse('invalid', 'A name has 1 to 32 letters, digits, _ or -.');
  const names = [...world.users.map((user) => user.username), ...world.reserved.usernames];
  const taken = names.find((other) => sameName(other, name));
  return taken === undefined ? undefined : refuse('taken', `The name ${quoted(taken)} is taken.`);
}

export function passwordRefusal(password: string): Refusal | undefined {
  return password === '' ? refuse('invalid', 'A password cannot be empty.') : undefined;
}

/** The exact match, or else the only one that ignores case. */
export function findAccount(world: World, name: string): User | Refusal {
  if (world.users.length === 0) return refuse('unknown', 'This world has no accounts yet. Register, or load a save.');
  const matches = world.users.filter((user) => sameName(user.username, name));
  const exact = matches.find((user) => user.username === name);
  if (exact || matches.length === 1) return exact ?? matches[0];
  if (matches.length === 0)
    return refuse(
      'unknown',
      `Nobody is called ${quoted(name)}.${didYouMean(
        name,
        world.users.map((user) => user.username),
      )}`,
    );
  return refuse('unknown', `Several names differ from ${quoted(name)} only by case. Type yours exactly.`);
}

export function secondAdminRefusal({ users }: World): Refusal | undefined {
  return users.some(({ role }) => role === 'admin') ? refuse('taken', 'This world has an admin already.') : undefined;
}

function starterRefusal(world: World, species: Species): Refusal | undefined {
  return startersOf(world).includes(species) ? undefined : refuse('invalid', 'That species is not a starter.');
}

function adopt(user: User, species: Species): RpgEvent {
  const monster = { species, level: 1 };
  user.monsters.push(monster);
  return { type: 'adopted', monster };
}

export function planAccount(game: Game, role: Role, name: string, password: string, starter?: Species): ActionPlan {
  const { world } = game;
  const id = nextId(world.users, world.reserved.userId);
  if (id > MAX_AMOUNT) return refuse('limit', 'This world has used up its user ids.');
  return (
    usernameRefusal(world, name) ??
    passwordRefusal(password) ??
    (starter && starterRefusal(world, starter)) ??
    (() => {
      const user = newUser({ id, username: name, password: { form: 'plain', text: password }, role });
      world.users.push(user);
      game.user = user;
      return [{ type: 'registered', user }, ...(starter ? [adopt(user, starter)] : [])];
    })
  );
}

/** `attempt` is what was typed, in the form of the stored password: hashed with its salt, if that is a hash. */
export function planLogin(game: Game, name: string, attempt: Password): ActionPlan {
  const user = findAccount(game.world, name);
  if ('reason' in user) return user;
  const matches = attempt.form === user.password.form && attempt.text === user.password.text;
  if (!matches) return refuse('password', 'That password is wrong.');
  return () => {
    game.user = user;
    return [{ type: 'logged-in', user }];
  };
}

export function planLogout(game: Game, user: User): ActionPlan {
  return () => {
    game.user = undefined;
    return [{ type: 'logged-out', user }];
  };
}

export function planStarter(game: Game, user: User, species: Species): ActionPlan {
  if (user.monsters.length > 0) return refuse('owned', 'A starter is for an agent with no monster.');
  return starterRefusal(game.world, species) ?? (() => [adopt(user, species)]);
}
