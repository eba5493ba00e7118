import { COMMANDS, commandsOf, type RpgCommand } from '../../../engine/rpg/commands.js';
import { didYouMean, quoted } from '../../../engine/text.js';
import { splitColumns, splitRows } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import type { View } from '../../view.js';
import { InputLine } from '../../widgets/input-line.js';
import { drawPanel } from '../../widgets/panel.js';
import { separated } from '../../widgets/text.js';
import type { Session } from './session.js';

/** The commands that start with what was typed: the role's own, or failing those any, so that it can say why not. */
function completionsOf(session: Session, typed: string): RpgCommand[] {
  const starting = (commands: readonly RpgCommand[]): RpgCommand[] => commands.filter((name) => name.startsWith(typed));
  const own = starting(commandsOf(session.game));
  return own.length > 0 ? own : starting(COMMANDS);
}

export function openCommandBar(session: Session): void {
  const { app } = session;
  let steps = 0;
  const input = new InputLine('', {
    onChange: () => {
      steps = 0;
    },
  });
  const typed = (): string => input.value.trim().toLowerCase().replace(/^:/, '');
  const chosen = (): RpgCommand | undefined => {
    const completions = completionsOf(session, typed());
    return typed() === '' && steps === 0 ? undefined : completions.at(steps % completions.length);
  };
  const confirm = (): void => {
    const command = typed() === 'q' || typed() === 'quit' ? 'exit' : chosen();
    app.pop(bar);
    if (command) session.navigation.run(command);
    else if (typed()) session.complain(`No command is called ${quoted(typed())}.${didYouMean(typed(), COMMANDS)}`);
  };
  const complete = (): void => {
    input.value = chosen() ?? input.value;
  };
  const step = (key: string): void => {
    steps += key === 'down' ? 1 : -1;
  };
  const bar: View = {
    isOverlay: true,
    field: () => input,
    draw(canvas, area): void {
      const inside = drawPanel(canvas, splitRows(area, 'rest', 4)[1], { title: 'Command', focused: true });
      const [line, suggestions] = splitRows(inside, 1, 1);
      const [prompt, field] = splitColumns(line, 2, 'rest');
      canvas.writeLines(prompt, [styled(' :', Theme.title)]);
      input.draw(canvas, field);
      const names = completionsOf(session, typed());
      const from = Math.max(0, names.indexOf(chosen() as RpgCommand) - 6);
      const shown = names.slice(from).map((name) => styled(name, name === chosen() ? Theme.selected : Theme.muted));
      canvas.writeLines(suggestions, [['  ', ...separated(shown, ' ')]]);
    },
    bindings: () => [
      { keys: ['enter'], hint: 'run', run: confirm },
      { keys: ['tab'], hint: 'complete', run: complete },
      { keys: ['up', 'down'], label: '↑↓', hint: 'choose', run: step },
      { keys: ['escape'], hint: 'cancel', run: () => app.pop(bar) },
    ],
  };
  app.push(bar);
}
