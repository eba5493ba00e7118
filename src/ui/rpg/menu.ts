import path from 'node:path';
import { commandsOf, userKindOf } from '../../engine/rpg/commands.js';
import { plural } from '../../engine/text.js';
import { listSaves } from '../../repository/saves/library.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import { centred, inset, splitColumns, splitRows } from '../terminal/geometry.js';
import { styled, Theme } from '../terminal/style.js';
import type { Binding } from '../view.js';
import { List } from '../widgets/list.js';
import { drawPanel } from '../widgets/panel.js';
import { wrapAll } from '../widgets/text.js';
import { AGENT_P, DR_SPAKBOR } from './art/cast.js';
import { pictureOf } from './art/pictures.js';
import type { Sprite } from './art/sprite.js';
import { drawSprite, SPRITE_HEIGHT, SPRITE_WIDTH, scaleFor } from './art/sprite.js';
import { SCREENS } from './commands.js';
import { monsterName } from './display/cards.js';
import { shortened, timeAgo } from './display/wording.js';
import { nextStepText } from './mission/story.js';
import { loadFolder } from './saves/loading.js';
import type { Page } from './shell/frame.js';
import type { Session } from './shell/session.js';

interface MenuEntry {
  readonly label: string;
  readonly summary: string;
  run(): void;
}

interface Figure {
  readonly picture: Sprite;
  readonly caption: string;
}

const RECENT_SAVES = 3;
const MOST_FIGURES = 6;

function entriesOf(session: Session): MenuEntry[] {
  const commands = commandsOf(session.game).map((name) => ({
    ...SCREENS[name],
    run: () => session.navigation.run(name),
  }));
  if (!session.isUntouched) return commands;
  const recent = listSaves().slice(0, RECENT_SAVES);
  const continuations = recent.map(({ name, folder, savedAt }) => ({
    label: `Continue ${name}`,
    summary: `Load ${shortened(name)}, saved ${timeAgo(savedAt)}.`,
    run: () => loadFolder(session, folder),
  }));
  const [register, ...rest] = commands;
  return [...continuations, { ...register, label: 'New game: register' }, ...rest];
}

function figuresOf({ game: { user, world } }: Session): Figure[] {
  const agentP = { picture: AGENT_P, caption: 'Agent P' };
  if (user?.role === 'agent') {
    const best = user.monsters.toSorted((one, other) => other.level - one.level).slice(0, MOST_FIGURES);
    return [...best.map((monster) => ({ picture: pictureOf(monster.species), caption: monsterName(monster) })), agentP];
  }
  const species = world.species
    .slice(0, MOST_FIGURES)
    .map((one) => ({ picture: pictureOf(one), caption: shortened(one.name) }));
  return [agentP, { picture: DR_SPAKBOR, caption: 'Dr. Spakbor' }, ...species];
}

/** As many figures as fit, side by side on a lawn. */
function drawParade(canvas: Canvas, area: Rect, figures: readonly Figure[]): void {
  const scale = Math.max(1, scaleFor({ width: area.width / 3, height: area.height - 2 }));
  const shown = figures.slice(0, Math.floor(area.width / (SPRITE_WIDTH * scale + 1)));
  const [stage, lawn, captions] = splitRows(centred(area, area.width, SPRITE_HEIGHT * scale + 2), 'rest', 1, 1);
  canvas.fill(lawn, '▀', { fg: 28 });
  for (const [index, place] of splitColumns(stage, ...shown.map(() => 'rest' as const)).entries()) {
    drawSprite(canvas, place, shown[index].picture);
    canvas.writeLines({ ...place, y: captions.y, height: 1 }, [shown[index].caption], 'centre');
  }
}

function situationOf({ game: { user, world } }: Session): string {
  if (user?.role === 'agent') return nextStepText(user);
  if (user) return `${plural(world.users.length, 'account')}, ${plural(world.species.length, 'species', 'species')}.`;
  return "Dr. Asep Spakbor's monsters are loose in Danville, and O.W.C.A. needs agents.";
}

/** The menu of the current role. It lies under every other screen of the game. */
export class MainMenu implements Page {
  private readonly list = new List<MenuEntry>([], { row: ({ label }) => label });
  private shownFor: unknown[] = [];

  constructor(
    private readonly session: Session,
    private readonly escapeLeaves: boolean,
  ) {}

  title(): string {
    const { origin } = this.session.save;
    return origin ? `O.W.C.A.  ${shortened(path.basename(origin.folder))}` : 'O.W.C.A.';
  }

  bindings(): Binding[] {
    const { session } = this;
    const { warnings } = session.save;
    this.refresh();
    const own: Binding[] = [{ keys: ['enter'], hint: 'confirm', run: () => this.list.selected?.run() }];
    if (warnings.length > 0) {
      own.push({ keys: ['w'], hint: 'warnings', run: () => session.app.notify('Warnings', warnings.join('\n')) });
    }
    if (this.escapeLeaves && !session.game.user) {
      own.push({ keys: ['escape'], hint: 'leave', run: () => session.navigation.run('exit') });
    }
    return this.list.bindings(own);
  }

  draw(canvas: Canvas, area: Rect): void {
    this.refresh();
    const [left, right] = splitColumns(area, area.width < 120 ? 24 : 32, 'rest');
    const kind = userKindOf(this.session.game);
    this.list.draw(canvas, drawPanel(canvas, left, { title: `Menu: ${kind}`, focused: true }));
    const [above, below] = splitRows(right, 'rest', 7);
    drawParade(canvas, inset(drawPanel(canvas, above, { title: 'Danville' }), 1), figuresOf(this.session));
    const { label = '', summary = '' } = this.list.selected ?? {};
    const text = inset(drawPanel(canvas, below, { title: label }), 1);
    canvas.writeLines(text, wrapAll([summary, '', styled(situationOf(this.session), Theme.muted)], text.width));
  }

  /** A new world or a new user gets a new menu, with the cursor on the likeliest entry. So a held key repeats no fight. */
  private refresh(): void {
    const { game, isUntouched, fightsEnded } = this.session;
    const state = [game, game.user, isUntouched, commandsOf(game).length, fightsEnded];
    if (state.every((part, index) => part === this.shownFor[index])) return;
    this.shownFor = state;
    const entries = entriesOf(this.session);
    const login = entries.find(({ label }) => label === SCREENS.login.label);
    this.list.setItems(entries);
    this.list.select((entry) => entry === ((game.world.users.length > 0 && login) || entries[0]));
  }
}
