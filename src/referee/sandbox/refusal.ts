import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { exists } from '../../repository/files.js';
import { platform } from '../platform/index.js';
import { procText } from '../platform/linux-threads.js';

const INSTALL_COMMANDS = ['apt install', 'dnf install', 'pacman -S', 'zypper install', 'apk add'];
const CONTAINER_MARKS = ['/.dockerenv', '/run/.containerenv'];

export function refusal(reason: string, remedy: string): InputError {
  const otherwise = 'Or use --no-sandbox, if you trust the bots: they can then read, change and delete your files.';
  return new InputError(`no sandbox can be made, so nothing was run: ${reason}.\n${remedy}\n${otherwise}`);
}

export function remedyForSystem(): string {
  return platform.isWindows
    ? 'Run blastdeck inside WSL 2. To get it: wsl --install'
    : 'Run blastdeck on a Linux machine, or in a Linux virtual machine.';
}

export function remedyForMissing(packageName: string): string {
  const install = INSTALL_COMMANDS.find((command) => platform.findProgram(command.split(' ')[0]));
  return install ? `To install it: sudo ${install} ${packageName}` : `Install the package ${packageName}.`;
}

/** For a bubblewrap that fails. Its words seldom name the cause, so the system's settings are read. */
export function remedyForFailure(bwrap: string): string {
  const setting = (name: string): string => procText(path.posix.join('sys', ...name.split('.'))).trim();
  if (CONTAINER_MARKS.some(exists))
    return 'This is a container, and most forbid the user namespaces that a sandbox needs. Run blastdeck outside it.';
  if (setting('kernel.apparmor_restrict_unprivileged_userns') === '1') {
    const profile = `abi <abi/4.0>, profile bwrap "${bwrap}" flags=(unconfined) { userns, }`;
    return [
      'AppArmor keeps bubblewrap from using user namespaces, as on Ubuntu 24.04. To allow it:',
      `  echo '${profile}' | sudo tee /etc/apparmor.d/bwrap`,
      '  sudo apparmor_parser -r /etc/apparmor.d/bwrap',
    ].join('\n');
  }
  const switches = ['kernel.unprivileged_userns_clone=1', 'user.max_user_namespaces=10000'];
  const off = switches.find((one) => setting(one.split('=')[0]) === '0');
  return off
    ? `User namespaces are turned off. To turn them on: sudo sysctl -w ${off}`
    : "A sandbox needs permission to make user namespaces. Ask the machine's administrator for it.";
}
