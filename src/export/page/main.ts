import { GAME_CALLBACK, gameScriptName, type PackedMatch, type PageData, type SitePage } from '../data.js';
import { button, type Child, element, type PageView } from './dom.js';
import { Site } from './lists/site.js';
import { studentView } from './lists/student.js';
import { Replay } from './replay/replay.js';
import { Visit } from './visit.js';

const page: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const site: Site | undefined = page.kind === 'site' ? new Site(page) : undefined;
let visit: Visit | undefined;
let shown: PageView | undefined;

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

function problemView(at: Visit, ...words: Child[]): PageView {
  const header = element('header', {}, at.backLink(page.title));
  return { root: element('main', { class: 'lists' }, header, element('p', { class: 'problem' }, ...words)) };
}

/** Each export puts its games in a new folder, so an open tab, or a cached index, asks for one that is gone. */
function notLoadedView(at: Visit, { gamesFolder }: SitePage, game: number): PageView {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const words =
    !shown && arrival?.type === 'reload'
      ? `Game ${game} cannot be loaded. The folder ${gamesFolder} must lie beside this page. `
      : `Game ${game} did not load. The site may have been updated since this page was opened. `;
  return problemView(
    at,
    words,
    button('Reload', () => location.reload(), { class: 'primary' }),
  );
}

/** Gives what makes the view, so that none is made for an address that has changed meanwhile. */
async function prepare(at: Visit): Promise<() => PageView> {
  const { game, bot } = at.address;
  if (page.kind === 'match') return () => new Replay(at, page.match, { title: page.title });
  const absent = (what: string) => (): PageView => problemView(at, `This page has no ${what}.`);
  const replay = (match: PackedMatch, ownSeat?: number) => (): PageView =>
    new Replay(at, match, { title: `Game ${game}`, back: at.backLink(page.title), ownSeat });
  if (page.kind === 'student') {
    if (game === undefined) return () => studentView(page);
    const own = page.games.find((each) => each.game === game);
    return own ? replay(own.match, own.seat) : absent(`replay of game ${game}`);
  }
  const lists = site as Site;
  if (game === undefined) {
    if (bot === undefined) return () => lists.overview(at);
    return page.names.includes(bot) ? () => lists.botView(at, page.names.indexOf(bot)) : absent(`bot called "${bot}"`);
  }
  if (!lists.hasReplay(game)) return absent(`replay of game ${game}`);
  const match = await loadGame(page, game);
  return match ? replay(match) : () => notLoadedView(at, page, game);
}

async function open(): Promise<void> {
  visit?.leave();
  const at = new Visit(shown?.listTitle);
  const { scroll = 0 } = at.place;
  visit = at;
  const make = await prepare(at);
  if (at.left.aborted) return;
  shown?.root.remove();
  shown = make();
  document.body.append(shown.root);
  shown.opened?.();
  scrollTo(0, scroll);
}

// The browser would restore the place before the view is there.
history.scrollRestoration = 'manual';
addEventListener('hashchange', open);
void open();
