import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import type { Binding, View } from '../../view.js';
import { drawHeader } from '../../widgets/panel.js';
import { separated, wrap } from '../../widgets/text.js';
import { RPG_KEYS } from '../display/keys.js';
import { coins, shortened } from '../display/wording.js';
import { openCommandBar } from './command-bar.js';
import type { Session } from './session.js';

export interface Page extends Omit<View, 'isOverlay'> {
  title(): string;
  /** For the line of messages, while there is none. */
  tip?(): Text | undefined;
}

function statusOf(session: Session): Text {
  const { user } = session.game;
  const saved = styled(session.isUntouched ? 'new game' : 'saved', Theme.muted);
  const who = user
    ? [styled(shortened(user.username, 32), Theme.strong), user.role === 'admin' ? 'admin' : '', coins(user.oc)]
    : ['guest'];
  return separated(
    [
      ...who,
      session.isUnsaved
        ? styled(session.isReplacedOnDisk ? 'unsaved: folder changed' : 'unsaved', Theme.warning)
        : saved,
    ],
    '   ',
  );
}

/** Gives a page what every screen of the game has: the header, the line for messages, and the command bar. */
export function framed(session: Session, page: Page): View {
  const commandKey: Binding = { ...RPG_KEYS.command, run: () => openCommandBar(session) };
  return {
    draw(canvas: Canvas, area: Rect): void {
      const lines = wrap(session.message ?? '', area.width - 2).slice(0, 3);
      const [header, body, message] = splitRows(area, 1, 'rest', lines.length);
      drawHeader(canvas, header, styled(page.title(), Theme.title), statusOf(session));
      page.draw(canvas, body);
      // Asked after drawing, which may have moved an animation on.
      canvas.writeLines(inset(message, 1), session.message ? lines : [page.tip?.() ?? '']);
    },
    bindings: () => (page.field?.() ? page.bindings() : [...page.bindings(), commandKey]),
    field: () => page.field?.(),
    interceptKey(key): boolean {
      session.message = undefined;
      return page.interceptKey?.(key) ?? false;
    },
    interceptQuit: () => page.interceptQuit?.() ?? false,
    rescue: () => page.rescue?.(),
  };
}
