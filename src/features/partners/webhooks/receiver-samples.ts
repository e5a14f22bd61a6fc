import { readFile } from 'node:fs/promises';
import { inPackage } from '../../../platform/package-root.js';

const FILES = { Node: 'receiver.mjs', Python: 'receiver.py', PHP: 'receiver.php', 'C#': 'Receiver.cs' };

export interface ReceiverSample {
  language: string;
  fileName: string;
  code: string;
}

/** Working receivers for both formats, the same that the docs show. */
export function readReceiverSamples(): Promise<ReceiverSample[]> {
  return Promise.all(
    Object.entries(FILES).map(async ([language, fileName]) => {
      return { language, fileName, code: await readFile(inPackage(`samples/webhooks/${fileName}`), 'utf8') };
    }),
  );
}
