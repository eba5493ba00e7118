import { GAME_CALLBACK, gameScriptName, type PackedMatch, type PageData, type SitePage } from '../data.js';
import { element, type PageView } from './dom.js';
import { Replay } from './replay.js';
import { currentRoute, type PageAddress } from './route.js';
import { Site } from './site.js';
import { studentView } from './student.js';

const page: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const site: Site | undefined = page.kind === 'site' ? new Site(page) : undefined;
let shown: PageView | undefined;
let visits = 0;

function loadGame({ gamesFolder }: SitePage, game: number): Promise<PackedMatch | undefined> {
  return new Promise((resolve) => {
    let loaded: PackedMatch | undefined;
    const script = element('script', { src: `${gamesFolder}/${gameScriptName(game)}` });
    // A slow script of a game that was left must not pass for this one.
    const take = (number: number, match: PackedMatch): void => {
      if (number === game) loaded = match;
    };
    Object.assign(window, { [GAME_CALLBACK]: take });
    script.onload = script.onerror = () => {
      script.remove();
      resolve(loaded);
    };
    document.head.append(script);
  });
}

/** Gives what makes the view, so that none is made for an address that has changed meanwhile. */
async function prepare({ game, bot = -1 }: PageAddress): Promise<() => PageView> {
  if (page.kind === 'match') return () => new Replay(page.match, page.title);
  if (game === undefined) {
    if (page.kind === 'student') return () => studentView(page);
    if (site) return () => (bot in page.names ? site.botView(bot) : site.overview());
  }
  const match =
    page.kind === 'site' ? await loadGame(page, game ?? 0) : page.games.find((each) => each.game === game)?.match;
  const back = element('a', { href: '#' }, `← ${page.title}`);
  if (match) return () => new Replay(match, `Game ${game}`, back);
  const problem = element('p', {}, `The replay of game ${game} is not part of this export, or its file is missing.`);
  return () => ({ root: element('main', { class: 'lists' }, element('header', {}, back), problem) });
}

async function visit(): Promise<void> {
  const number = ++visits;
  shown?.close?.();
  const make = await prepare(currentRoute());
  if (number !== visits) return;
  shown?.root.remove();
  shown = make();
  document.body.append(shown.root);
  shown.opened?.();
}

addEventListener('hashchange', visit);
void visit();
