import {
  CHAPTERS,
  FIGHTS_A_CHAPTER,
  fightsAt,
  nextChapter,
  SABOTAGED_HP_PERCENT,
  storyRefusal,
} from '../../../engine/rpg/mission/chapters.js';
import { rewardOf } from '../../../engine/rpg/mission/encounters.js';
import type { StoryTarget } from '../../../engine/rpg/mission/target.js';
import type { User } from '../../../engine/rpg/world.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { DR_SPAKBOR } from '../art/cast.js';
import { type Card, numberColumn } from '../display/cards.js';
import { Odds, oddsColumn, percentText } from '../display/odds.js';
import { openBrowser } from '../shell/browser.js';
import { showScenes } from '../shell/scene.js';
import type { Session } from '../shell/session.js';
import { openBriefing } from './briefing.js';
import { SCRIPT } from './script.js';
import { chapterTitle, nextStepText, sceneBefore, scenesAfter } from './story.js';
import { limitText, rewardText, roleMarksOf, targetCard } from './target-card.js';

const PLACES = Array.from({ length: FIGHTS_A_CHAPTER }, (_, place) => place);

function fightsWonIn(user: User, chapter: number): number {
  return chapter < user.chaptersWon ? FIGHTS_A_CHAPTER : chapter === user.chaptersWon ? user.progress.fightsWon : 0;
}

function chooseWay(session: Session, ways: readonly StoryTarget[], take: (way: StoryTarget) => void): void {
  const { game, user } = session;
  const odds = new Odds(session);
  const [{ chapter }] = ways;
  const effectOf = ({ part }: StoryTarget): string =>
    part === 'bold'
      ? `Bo's way is harder. It leaves the last monster of the boss with ${SABOTAGED_HP_PERCENT}% of its HP.`
      : "Sari's way is easier, and fills the bag.";
  openBrowser<StoryTarget>(session, {
    title: chapterTitle(chapter),
    heading: 'Choose a way',
    rows: () => ways,
    columns: [
      { title: 'Way', cell: ({ part }) => `${SCRIPT[chapter].fights[part]} (${part})` },
      { title: 'Foes', width: 5, cell: (way) => roleMarksOf(session, way) },
      numberColumn('OC', 4, (way) => rewardOf(game.world, user, way).pays),
      oddsColumn('Win', (way) => percentText(odds.goodPlay(way))),
    ],
    card: (way) => targetCard(session, way),
    briefing: (way) => [effectOf(way), '', rewardText(session, way), ...limitText(session, way)],
    choose: { hint: 'take this way', run: take },
  });
}

/** Plays a chapter on from one of its fights: a scene, perhaps a choice, and the briefing. */
function playFrom(session: Session, chapter: number, place: number): void {
  const { user, navigation } = session;
  if (place === FIGHTS_A_CHAPTER) {
    showScenes(session, scenesAfter(chapter, user.username), () => navigation.run('mission'));
    return;
  }
  const fights = fightsAt(chapter, place);
  const brief = (target: StoryTarget): void =>
    openBriefing(session, target, (ending) =>
      ending === 'won' ? playFrom(session, chapter, place + 1) : navigation.run('mission'),
    );
  const scene = sceneBefore(fights[0], chapter === user.chaptersWon ? user.progress.way : undefined);
  showScenes(session, [scene], () => (fights.length > 1 ? chooseWay(session, fights, brief) : brief(fights[0])));
}

function chapterCard(session: Session, chapter: number): Card {
  const won = fightsWonIn(session.user, chapter);
  // A save keeps the way only for the chapter under way.
  const taken = chapter === session.user.chaptersWon ? session.user.progress.way : undefined;
  const tick = styled('✓ ', Theme.good);
  const lines = PLACES.flatMap((place): Text[] => {
    const fights = fightsAt(chapter, place);
    const nameOf = ({ part }: StoryTarget): string => ` ${SCRIPT[chapter].fights[part]}`;
    if (place >= won) return fights.map((fight, way) => [way > 0 ? 'or' : place === won ? '> ' : '  ', nameOf(fight)]);
    const played = fights.length > 1 ? fights.find(({ part }) => part === taken) : fights[0];
    return [[tick, played ? nameOf(played) : ' One of the two ways']];
  });
  const [boss] = fightsAt(chapter, FIGHTS_A_CHAPTER - 1);
  return {
    ...targetCard(session, boss),
    title: 'Three fights',
    lines: [...lines, '', ['At the end: ', ...[roleMarksOf(session, boss)].flat()]],
  };
}

export function openMission(session: Session): void {
  const { user } = session;
  const rows = CHAPTERS.map((_, chapter) => ({ chapter }));
  const whyNot = ({ chapter }: { chapter: number }): string | undefined =>
    storyRefusal(user, fightsAt(chapter, 0)[0])?.reason;
  const statusOf = (chapter: number): Text => {
    if (chapter < user.chaptersWon) return styled('✓ won', Theme.good);
    return chapter === user.chaptersWon ? `fight ${user.progress.fightsWon + 1} of ${FIGHTS_A_CHAPTER}` : '';
  };
  const recaps = SCRIPT.slice(0, user.chaptersWon).map(({ recap }) => recap);
  const soFar = recaps.length > 0 ? recaps : ["Dr. Spakbor's monsters are loose in Danville."];
  openBrowser(session, {
    title: 'Mission',
    heading: 'Stop Dr. Asep Spakbor',
    rows: () => rows,
    first: rows[nextChapter(user) ?? rows.length - 1],
    columns: [
      { title: 'Chapter', cell: ({ chapter }) => `${chapter + 1}. ${SCRIPT[chapter].title}` },
      { title: '', width: 12, align: 'right', cell: ({ chapter }) => statusOf(chapter) },
    ],
    card: (row) =>
      whyNot(row)
        ? { title: 'Classified', picture: DR_SPAKBOR, pose: { tint: 240 }, lines: [] }
        : chapterCard(session, row.chapter),
    briefing: () => [...soFar.map((line) => styled(line, Theme.muted)), '', nextStepText(user)],
    whyNot,
    choose: {
      hint: 'begin',
      run: ({ chapter }) => playFrom(session, chapter, fightsWonIn(user, chapter) % FIGHTS_A_CHAPTER),
    },
  });
}
