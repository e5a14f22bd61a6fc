import type { TagFault, ValueFault } from './types.js';

const CAUSES = {
  damaged: 'is damaged or was cut short. Open it, save it again and send the new file',
  protected: 'has a password. Save a copy without one',
  too_complex: 'is too large or too complex to read. Export it as a PDF',
  embedded_document: 'takes part of its text from another document. Open it, save it again and send the new file',
  picture_format:
    'has a picture that is damaged, or only in a format such as SVG, PDF or EPS. Insert it as PNG or JPEG, or export a PDF',
  reference_dropped:
    'has a cross-reference to a passage that these values leave out. Put the reference in a section with the same condition',
  not_docx: 'must be saved as DOCX to be a template',
};

export type WordRefusalCode =
  'conversion_failed' | 'document_has_revisions' | 'template_tag_invalid' | ValueFault['code'];

export class WordRefusal extends Error {
  override readonly name = 'WordRefusal';

  constructor(
    readonly code: WordRefusalCode,
    message: string,
    readonly meta: { cause?: keyof typeof CAUSES; faults?: TagFault[] | ValueFault[] } = {},
  ) {
    super(message);
  }
}

export function unreadable(cause: keyof typeof CAUSES): WordRefusal {
  return new WordRefusal('conversion_failed', `The file ${CAUSES[cause]}.`, { cause });
}

export function hasRevisions(): WordRefusal {
  return new WordRefusal(
    'document_has_revisions',
    'The file has changes that are still tracked. Accept or reject them all, save it and send it again.',
  );
}
