import { freezeLostReferences } from '../docx/fields.js';
import { fontsOf } from '../docx/fonts.js';
import type { Docx } from '../docx/package.js';
import { unreadable, WordRefusal } from '../refusal.js';
import type { Outline, TagFault, WordFilling, WordTemplate } from '../types.js';
import type { XmlElement } from '../xml.js';
import { growAroundValues } from './growing.js';
import { type Marker, markTags, tagsOutOfReach } from './markers.js';
import { render } from './render.js';
import { outlineOf, type RowSpan } from './sections.js';
import { checkWordValues, valuesFor } from './values.js';

const MAX_FAULTS = 50;

interface Marked {
  outline: Outline;
  faults: TagFault[];
  stories: { story: XmlElement; spans: Map<Marker, RowSpan> }[];
}

function mark(docx: Docx): Marked {
  const faults = [...docx.stories, ...docx.graphics].flatMap(tagsOutOfReach);
  const stories = docx.stories.map((story) => {
    markTags(story, faults);
    return { story, ...outlineOf(story, faults) };
  });
  // Word saves each text box twice, the second time for older programs.
  const distinct = [...new Map(faults.map((fault) => [fault.message, fault])).values()];
  return { stories, outline: stories.flatMap(({ outline }) => outline), faults: distinct.slice(0, MAX_FAULTS) };
}

export function readTemplate(docx: Docx): WordTemplate {
  const fonts = fontsOf(docx.stories, docx.styles, docx.theme);
  const { outline, faults } = mark(docx);
  return { outline, faults, fonts };
}

export function fillTemplate(docx: Docx, filling: WordFilling): void {
  const { outline, faults, stories } = mark(docx);
  if (faults[0]) throw new WordRefusal('template_tag_invalid', faults[0].message, { faults });
  const refused = filling.withGaps ? [] : checkWordValues(outline, filling);
  if (refused[0]) throw new WordRefusal(refused[0].code, refused[0].message, { faults: refused });
  const values = valuesFor(outline, filling);
  for (const { story, spans } of stories) {
    growAroundValues(story);
    render(story, spans, values);
  }
  const lost = freezeLostReferences(docx.stories);
  // Its old number would now be another clause's. A table of contents is never brought up to date, and so is let be.
  if (!filling.withGaps && lost.some((name) => !name.startsWith('_toc'))) throw unreadable('reference_dropped');
}
