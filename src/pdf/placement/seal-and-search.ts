import { rehearseCertification } from '../certify/rehearse.js';
import { openUpload } from '../intake/read/open-upload.js';
import { blaming, seal } from '../intake/seal.js';
import type { SealInput, SealOutput } from '../sealing-types.js';
import { earlierFields } from './earlier-fields.js';
import { removeTags } from './remove-tags.js';
import { searchSealed } from './search.js';

export async function sealAndSearch(input: SealInput): Promise<SealOutput> {
  const { files, search, maxPages } = input;
  const sealed = await seal(input);
  const bytes = sealed.rewritten ?? files[0]?.bytes;
  if (!search || !bytes) return sealed;
  const { findings, tagged } = await blaming(files, async () =>
    searchSealed(bytes, search, await earlierFields(input, sealed)),
  );
  if (tagged.size === 0) return { ...sealed, findings };
  // Taking a tag out would void the earlier signatures of a file that was kept untouched for their sake.
  if (sealed.mode === 'append_only') return sealAndSearch({ ...input, appendOnlyAllowed: false });
  return blaming(files, async () => {
    const rewritten = await removeTags(await openUpload({ name: '', bytes }, maxPages), tagged);
    await rehearseCertification(rewritten);
    return { ...sealed, findings, rewritten };
  });
}
