import { recall, remember } from '../../../repository/remembered.js';
import { clamp } from '../../terminal/geometry.js';
import { InputLine } from '../../widgets/input-line.js';

const MAX_RECALLED = 50;

/** A filter or a search that is being typed. */
export class Prompt {
  readonly input: InputLine;
  /** What is typed now, then the earlier ones, the newest first. */
  private readonly texts = ['', ...(recall().filters ?? [])];
  private at = 0;

  constructor(
    readonly purpose: 'filter' | 'search',
    private readonly onChange: () => void,
  ) {
    this.input = new InputLine('', { onChange });
  }

  showEarlier(by: 1 | -1): void {
    this.texts[this.at] = this.input.value;
    this.at = clamp(this.at + by, 0, this.texts.length - 1);
    this.input.value = this.texts[this.at];
    this.onChange();
  }

  keep(): void {
    const { value } = this.input;
    if (value) remember({ filters: [...new Set([value, ...(recall().filters ?? [])])].slice(0, MAX_RECALLED) });
  }
}
