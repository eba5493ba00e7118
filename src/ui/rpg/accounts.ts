import { findAccount, needsStarter, passwordRefusal, startersOf, usernameRefusal } from '../../engine/rpg/accounts.js';
import { act } from '../../engine/rpg/actions.js';
import type { Species } from '../../engine/rpg/world.js';
import { attemptAt, renewIfWeak } from '../../repository/saves/passwords.js';
import type { FormField } from '../widgets/form.js';
import { type Form, showForm } from '../widgets/form.js';
import { goodsCard, goodsColumns, missionStatsIn } from './display/cards.js';
import { shortened } from './display/wording.js';
import { openingScene } from './mission/story.js';
import { openBrowser } from './shell/browser.js';
import { showScenes } from './shell/scene.js';
import type { Session } from './shell/session.js';

function newAccountFields({ game }: Session): FormField[] {
  return [
    {
      label: 'Name',
      hint: () => 'Up to 32 letters, digits, _ or -.',
      check: (name) => usernameRefusal(game.world, name.trim())?.reason,
    },
    { label: 'Password', masked: true, hint: () => 'Any text.', check: (text) => passwordRefusal(text)?.reason },
  ];
}

function chooseStarter(session: Session, take: (species: Species) => unknown): void {
  const run = (species: Species): void => {
    session.navigation.toMenu();
    if (take(species)) showScenes(session, [openingScene(session.user.username, species)]);
  };
  openBrowser(session, {
    title: 'O.W.C.A. kennels',
    heading: 'Choose your starter',
    rows: () => startersOf(session.game.world),
    columns: goodsColumns(missionStatsIn(session.game.world), (species: Species) => species),
    card: (species) => goodsCard(session.game.world, species),
    briefing: () => [
      'ATK is how hard it hits, DEF the percentage of each hit that it stops, HP how much it can take. Any starter can win the story.',
    ],
    choose: { hint: 'take it', run },
  });
}

/** Tells whether it did. */
export function offerStarter(session: Session): boolean {
  if (!needsStarter(session.game)) return false;
  chooseStarter(session, (species) => session.perform({ type: 'take-starter', species }));
  return true;
}

export function openRegister(session: Session): void {
  showForm(session.app, {
    title: 'Register as an agent',
    fields: newAccountFields(session),
    submit: ([name, password]) =>
      chooseStarter(session, (starter) => session.perform({ type: 'register', name: name.trim(), password, starter })),
  });
}

export function openCreateAdmin(session: Session): void {
  showForm(session.app, {
    title: 'Create the admin',
    intro: 'The admin runs the shop and adds species, but does not fight.',
    fields: newAccountFields(session),
    submit([name, password], form): void {
      form.dismiss();
      if (session.perform({ type: 'create-admin', name: name.trim(), password })) session.say('You are the admin.');
    },
  });
}

async function logIn(session: Session, name: string, typed: string, form: Form): Promise<void> {
  const account = findAccount(session.game.world, name);
  if ('reason' in account) return form.reject(account.reason, 0);
  const outcome = act(session.game, { type: 'login', name, attempt: await attemptAt(account.password, typed) });
  if (!outcome.ok) return form.reject(outcome.reason);
  await renewIfWeak(account, typed);
  form.dismiss();
  session.say(`Welcome back, ${shortened(account.username, 32)}.`);
  offerStarter(session);
}

export function openLogin(session: Session): void {
  showForm(session.app, {
    title: 'Login',
    fields: [{ label: 'Name' }, { label: 'Password', masked: true }],
    submit: ([name, password], form) => session.app.waitFor(logIn(session, name.trim(), password, form)),
  });
}

export function logOut(session: Session): void {
  if (session.perform({ type: 'logout' })) session.say('You have logged out.');
}
