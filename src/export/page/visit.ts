import { formatAddress, type PageAddress, parseAddress } from './address.js';
import { button, element } from './dom.js';

/** Safari refuses more than a few changes of the address a second. */
const SAVE_DELAY_MS = 350;
const NOTICE_MS = 6000;

/** What the browser keeps for Back, and no link holds. */
interface Place {
  readonly scroll?: number;
  /** How far a long list was unfolded. */
  readonly listed?: number;
  /** The title of the list that led here. */
  readonly cameFrom?: string;
}

/** One entry of the browser's history. It keeps the address in step with the view. */
export class Visit {
  address: PageAddress = parseAddress(location.hash);
  place: Place;
  private hash = location.hash;
  private timer = 0;
  private readonly leaving = new AbortController();

  constructor(cameFrom: string | undefined) {
    const { signal } = this.leaving;
    this.place = history.state ?? { cameFrom };
    this.save();
    addEventListener('scroll', () => this.change({}), { signal });
    // A link is followed before the delay is over.
    addEventListener('click', ({ target }) => (target as Element).closest('a') && this.saveWithScroll(), { signal });
  }

  /** Aborted when another address is opened. */
  get left(): AbortSignal {
    return this.leaving.signal;
  }

  change(address: PageAddress, place: Place = {}): void {
    this.address = { ...this.address, ...address };
    this.place = { ...this.place, ...place };
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.saveWithScroll(), SAVE_DELAY_MS);
  }

  leave(): void {
    clearTimeout(this.timer);
    this.leaving.abort();
  }

  /** Leads to the list that this was opened from, as it was left, or else to the first page. */
  backLink(firstPage: string): HTMLElement {
    const { cameFrom } = this.place;
    const link = element('a', { href: '#', class: 'back' }, `← ${cameFrom ?? firstPage}`);
    if (cameFrom !== undefined) {
      link.onclick = (event) => {
        event.preventDefault();
        history.back();
      };
    }
    return link;
  }

  /** `settle` stops whatever moves, so that the link shows what is on the screen. */
  copyButton(settle?: () => void): HTMLElement {
    const copy = async (): Promise<void> => {
      settle?.();
      this.saveWithScroll();
      try {
        await navigator.clipboard.writeText(location.href);
      } catch {
        // A page from a host without HTTPS has no clipboard.
        return void prompt('Copy this link:', location.href);
      }
      const onDisk =
        location.protocol === 'file:' ? ' On another computer, add its part from # to the file’s address.' : '';
      const notice = element('p', { class: 'notice', role: 'status' }, `Copied a link to this view.${onDisk}`);
      document.body.append(notice);
      setTimeout(() => notice.remove(), NOTICE_MS);
    };
    return button('Copy link', copy, { class: 'copy' });
  }

  private saveWithScroll(): void {
    this.place = { ...this.place, scroll: scrollY };
    this.save();
  }

  private save(): void {
    // The browser may have moved on already, and not yet have said so.
    if (location.hash !== this.hash) return;
    history.replaceState(this.place, '', formatAddress(this.address));
    this.hash = location.hash;
  }
}
