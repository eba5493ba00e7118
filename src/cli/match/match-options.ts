import { Option } from 'commander';

export function historyOption(): Option {
  return new Option(
    '--no-history',
    'do not first send the earlier turns to a bot that starts in the middle: quicker for a slow bot, but it may play otherwise',
  );
}
