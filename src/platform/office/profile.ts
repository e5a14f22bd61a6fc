import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inPackage } from '../package-root.js';

const SETTINGS: [group: string, name: string, value: boolean | number][] = [
  // Otherwise a linked picture is read from the disk or fetched.
  ['Common/Security/Scripting', 'BlockUntrustedRefererLinks', true],
  ['Common/Security/Scripting', 'DisableMacrosExecution', true],
  ['Common/Security/Scripting', 'MacroSecurityLevel', 3],
  ['Common/Security/Scripting', 'DisableActiveContent', true],
  // These would keep a contract's name, picture or text in the profile.
  ['Common/History', 'PickListSize', 0],
  ['Common/History', 'RecentDocsThumbnail', false],
  ['Recovery/RecoveryInfo', 'Enabled', false],
  ['Recovery/AutoSave', 'Enabled', false],
  ['Common/Misc', 'CrashReport', false],
];

export async function writeProfile(folder: string): Promise<void> {
  const items = SETTINGS.map(
    ([group, name, value]) =>
      `<item oor:path="/org.openoffice.Office.${group}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`,
  );
  await mkdir(join(folder, 'user'), { recursive: true });
  // So that a name in Chinese or Arabic prints, whatever fonts the system has.
  await symlink(inPackage('dist/fonts'), join(folder, 'user', 'fonts'));
  await writeFile(
    join(folder, 'user', 'registrymodifications.xcu'),
    `<?xml version="1.0" encoding="UTF-8"?>\n<oor:items xmlns:oor="http://openoffice.org/2001/registry">\n${items.join('\n')}\n</oor:items>\n`,
  );
}
