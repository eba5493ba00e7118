import { seedRefusal } from '../../../engine/rpg/expedition/choices.js';
import { bestRuns, byMerit, FIGHTS_A_RUN, payFor, runUnderWay } from '../../../engine/rpg/expedition/run.js';
import type { FightRole } from '../../../engine/rpg/fight/roles.js';
import type { Run, User } from '../../../engine/rpg/world.js';
import { plural } from '../../../engine/text.js';
import type { Text } from '../../terminal/style.js';
import { showForm } from '../../widgets/form.js';
import { RANGER } from '../art/cast.js';
import { pictureOf } from '../art/pictures.js';
import type { Card } from '../display/cards.js';
import { monsterName, numberColumn } from '../display/cards.js';
import { roleMark } from '../display/tactics.js';
import { shortened } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import { confirm, numberIn } from '../shell/questions.js';
import type { Session } from '../shell/session.js';
import { playRun } from './run.js';
import { charmNames, teamOf } from './team.js';

interface CampEntry {
  readonly label: string;
  run(): void;
}

interface RunRecord {
  readonly user: User;
  /** None for a streak on the ladder. */
  readonly run?: Run;
}

const RULES = [
  `Draft three monsters, and win ${FIGHTS_A_RUN} fights. Damage carries over, and each win gives a reward. Your own monsters and potions stay at home.`,
  `You can leave or save between fights. Leaving a fight loses the run. A whole run pays ${payFor(FIGHTS_A_RUN)} OC.`,
];

/** Such as 20260131, so that it can be typed on another day. */
function seedOfTheDay(): number {
  const now = new Date();
  return now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
}

function resultText({ state, fightsWon }: Run): string {
  return state === 'won' ? 'won' : `${fightsWon} of ${FIGHTS_A_RUN}`;
}

function play(session: Session, run: Run): void {
  playRun(session, run, () => {
    openExpedition(session);
    const place = bestRuns(session.user.runs).indexOf(run) + 1;
    const result =
      run.state === 'won'
        ? `You won run ${run.seed} in ${run.turns} turns!`
        : `Run ${run.seed} ended after ${plural(run.fightsWon, 'win')}.`;
    session.say(`${result}${place > 0 ? ` It is number ${place} of your best runs.` : ''}`);
  });
}

function start(session: Session, seed: number): void {
  if (session.perform({ type: 'expedition', choice: { type: 'start', seed } }))
    play(session, runUnderWay(session.user) as Run);
}

function askSeed(session: Session): void {
  showForm(session.app, {
    title: 'Type a seed',
    intro: 'In one world, a seed always gives the same offers, ways and rolls.',
    fields: [{ label: 'Seed', check: (typed) => seedRefusal(numberIn(typed))?.reason }],
    submit(values, form): void {
      form.dismiss();
      start(session, numberIn(values[0]));
    },
  });
}

function openRecords(session: Session): void {
  const { world } = session.game;
  const runs = world.users.flatMap((user) => bestRuns(user.runs).map((run) => ({ user, run })));
  const streaks = world.users.filter(({ progress }) => progress.bestStreak > 0).map((user) => ({ user }));
  const rows: RunRecord[] = [
    ...runs.sort((one, other) => byMerit(one.run, other.run)),
    ...streaks.sort((one, other) => other.user.progress.bestStreak - one.user.progress.bestStreak),
  ];
  const card = ({ user, run }: RunRecord): Card => {
    if (!run) return { title: 'The ladder', lines: [`A best streak of ${user.progress.bestStreak}.`] };
    const team = teamOf(world, run);
    const lines = team.map((one): Text => [roleMark(one.role as FightRole), ` ${monsterName(one)}`]);
    return {
      title: `Seed ${run.seed}`,
      picture: team[0] && pictureOf(team[0].species),
      lines: [...lines, '', charmNames(run)],
    };
  };
  openBrowser<RunRecord>(session, {
    title: 'Expedition',
    heading: 'Best runs of all agents',
    rows: () => rows,
    columns: [
      { title: 'Agent', cell: ({ user }) => shortened(user.username, 80) },
      {
        title: 'Fights',
        width: 10,
        cell: ({ user, run }) => (run ? resultText(run) : `ladder ${user.progress.bestStreak}`),
      },
      numberColumn('Turns', 5, ({ run }) => run?.turns),
      numberColumn('Seed', 10, ({ run }) => run?.seed),
    ],
    whenEmpty: 'No run has won a fight yet.',
    card,
    whyNot: ({ run }) => (run ? undefined : 'It has no seed to play.'),
    choose: { hint: 'play this seed', run: ({ run }) => start(session, (run as Run).seed) },
  });
}

function entriesOf(session: Session): CampEntry[] {
  const run = runUnderWay(session.user);
  const records = { label: 'Best runs of all agents', run: () => openRecords(session) };
  if (!run) {
    return [
      { label: 'New run', run: () => start(session, session.game.random.between(0, 999_999)) },
      { label: `Seed of the day: ${seedOfTheDay()}`, run: () => start(session, seedOfTheDay()) },
      { label: 'Type a seed', run: () => askSeed(session) },
      records,
    ];
  }
  const giveUp = (): void => {
    if (session.perform({ type: 'expedition', choice: { type: 'give-up' } })) play(session, run);
  };
  return [
    { label: `Continue run ${run.seed}, with ${plural(run.fightsWon, 'fight')} won`, run: () => play(session, run) },
    {
      label: 'Give it up',
      run: () => confirm(session.app, 'Give up', ['The run ends here, with the fights that it has won.'], giveUp),
    },
    records,
  ];
}

export function openExpedition(session: Session): void {
  const best = (): Text[] => bestRuns(session.user.runs).map((run) => `${resultText(run).padEnd(9)}seed ${run.seed}`);
  openBrowser<CampEntry>(session, {
    title: 'Expedition',
    heading: 'Base camp',
    rows: () => entriesOf(session),
    columns: [{ title: '', cell: ({ label }) => label }],
    card: () => ({ title: 'Your best runs', picture: RANGER, lines: best().length > 0 ? best() : ['None yet.'] }),
    briefing: () => [RULES[0], '', RULES[1]],
    choose: { hint: 'choose', run: ({ run }) => run() },
  });
}
