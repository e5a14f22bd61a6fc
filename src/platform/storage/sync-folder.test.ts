import { expect, onTestFinished, test, vi } from 'vitest';
import { syncFolder } from './sync-folder.js';

test.each([
  ['linux', 'ENOENT'],
  ['win32', undefined],
])('on %s, syncing a folder that cannot be opened gives %s', async (platform, code) => {
  const faked = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => faked.mockRestore());
  expect(await syncFolder('no-such-folder').catch((error) => error.code)).toBe(code);
});
