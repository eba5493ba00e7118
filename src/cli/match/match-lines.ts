import type { LogLine } from '../../engine/bomber/match.js';

export function formatLogLine(names: readonly string[], { seat, kind, text }: LogLine): string {
  return `[${names[seat]}]: ${kind === 'warning' ? 'warning: ' : ''}${text}\n`;
}

export function formatFault(names: readonly string[], seat: number, turn: number, detail: string): string {
  return `blastdeck: ${names[seat]} went offline on turn ${turn}: ${detail.replaceAll('\n', '\n  ')}\n`;
}
