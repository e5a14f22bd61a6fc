import { useState } from 'react';
import type { RequestError } from '../ui/request';

export interface Upload {
  fileName: string;
  /** None if the link ran out meanwhile, which the page says in its own way. */
  outcome?: 'sending' | 'sent' | RequestError;
}

/** The latest file picked for each attachment. It outlives the step, which may be closed while a file is on its way. */
export interface Uploads {
  uploads: Record<string, Upload>;
  noteUpload: (attachmentId: string, upload: Upload) => void;
}

export function useUploads(): Uploads {
  const [uploads, setUploads] = useState<Uploads['uploads']>({});
  return { uploads, noteUpload: (id, upload) => setUploads((old) => ({ ...old, [id]: upload })) };
}
