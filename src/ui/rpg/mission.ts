import {
  CHAPTERS,
  chapterRefusal,
  nextChapter,
  opponentsOf,
  strongestTeam,
  teamRefusal,
} from '../../engine/rpg/campaign.js';
import { statsOf } from '../../engine/rpg/stats.js';
import type { Monster } from '../../engine/rpg/world.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Column } from '../widgets/table.js';
import { DR_SPAKBOR } from './art/cast.js';
import { pictureOf } from './art/pictures.js';
import { openBrowser } from './browser.js';
import { type Card, MONSTER_COLUMNS, monsterName } from './cards.js';
import { showFight } from './fight/screen.js';
import { Odds, oddsColumn, oddsSentence } from './odds.js';
import { showScenes } from './scene.js';
import type { Session } from './session.js';
import { adviceFor, chapterTitle, STORY, sceneBefore, scenesAfter } from './story.js';
import { compact, shortened } from './wording.js';

function opponentsCard(chapter: number, opponents: readonly Monster[]): Card {
  const { potions } = CHAPTERS[chapter];
  const lines = opponents.flatMap((monster): Text[] => {
    const { atk, def, hp } = statsOf(monster);
    return [monsterName(monster), styled(` ATK ${compact(atk, 4)} DEF ${def} HP ${compact(hp, 5)}`, Theme.muted)];
  });
  const ace = opponents.at(-1);
  const carried = potions.length > 0 ? `Potions: ${potions.join(', ')}.` : 'No potions.';
  return { title: 'Against you', picture: ace && pictureOf(ace.species), lines: [...lines, '', carried] };
}

function chooseTeam(session: Session, chapter: number, suggested: readonly Monster[]): void {
  const { user, game, navigation } = session;
  const odds = new Odds(session);
  const opponents = opponentsOf(game.world, chapter);
  let team = suggested;
  const toggle = (monster: Monster | undefined): void => {
    if (!monster) return;
    const refusal = team.includes(monster) ? undefined : teamRefusal(user, [...team, monster]);
    if (refusal) session.complain(`${refusal.reason} Take one out first.`);
    else team = team.includes(monster) ? team.filter((member) => member !== monster) : [...team, monster];
  };
  const onWin = (): void => {
    navigation.toMenu();
    showScenes(session, scenesAfter(chapter, user.username), () => navigation.run('mission'));
  };
  const again = (): void => {
    navigation.toMenu();
    chooseTeam(session, chapter, team);
  };
  const fight = (): void => {
    const events = session.perform({ type: 'mission', chapter, team });
    if (events) showFight(session, events, { again, onWin });
  };
  const name: Column<Monster> = {
    title: 'Team',
    cell: (monster) => `[${team.indexOf(monster) + 1 || ' '}] ${shortened(monster.species.name, 80)}`,
  };
  openBrowser<Monster>(session, {
    title: chapterTitle(chapter),
    heading: 'Choose your team',
    rows: () => user.monsters,
    columns: [name, ...MONSTER_COLUMNS.slice(1), oddsColumn('Alone', (monster) => odds.mission(chapter, [monster]))],
    card: () => opponentsCard(chapter, opponents),
    briefing: () => [
      team.length > 0 ? oddsSentence('This team', 'wins', odds.mission(chapter, team)) : 'Nobody is on the team.',
      'Potions can turn a fight that looks lost, and losing costs nothing.',
    ],
    choose: { hint: 'fight', run: fight },
    bindings: (list) => [{ keys: [' '], hint: 'in or out', run: () => toggle(list.selected) }],
  });
}

export function openMission(session: Session): void {
  const { user, game } = session;
  const rows = CHAPTERS.map(({ reward }, chapter) => ({
    chapter,
    reward,
    opponents: opponentsOf(game.world, chapter),
  }));
  const isLocked = (chapter: number): boolean => chapterRefusal(user, chapter) !== undefined;
  const statusOf = (chapter: number): Text =>
    chapter < user.chaptersWon ? styled('✓ won', Theme.good) : isLocked(chapter) ? '' : 'next';
  const soFar =
    user.chaptersWon > 0
      ? STORY.slice(0, user.chaptersWon).map(({ recap }) => recap)
      : ["Dr. Spakbor's monsters are loose in Danville."];
  openBrowser(session, {
    title: 'Mission',
    heading: 'Stop Dr. Asep Spakbor',
    rows: () => rows,
    first: rows[nextChapter(user) ?? rows.length - 1],
    columns: [
      { title: 'Chapter', cell: ({ chapter }) => `${chapter + 1}. ${STORY[chapter].title}` },
      { title: 'Pays', width: 7, align: 'right', cell: ({ reward }) => `${reward} OC` },
      { title: '', width: 6, align: 'right', cell: ({ chapter }) => statusOf(chapter) },
    ],
    card: ({ chapter, opponents }) =>
      isLocked(chapter)
        ? { title: 'Classified', picture: DR_SPAKBOR, pose: { tint: 240 }, lines: [] }
        : opponentsCard(chapter, opponents),
    briefing: () => [...soFar.map((line) => styled(line, Theme.muted)), '', adviceFor(user)],
    whyNot: ({ chapter }) => chapterRefusal(user, chapter)?.reason,
    choose: {
      hint: 'begin',
      run: ({ chapter }) =>
        showScenes(session, [sceneBefore(chapter)], () => chooseTeam(session, chapter, strongestTeam(user))),
    },
  });
}
