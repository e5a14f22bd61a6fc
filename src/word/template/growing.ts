// A row, a frame or a text box of a fixed height would cut a long value off without a sign.
import { attributeOf, descendantsOf, elementsOf, withAttribute, type XmlElement, type XmlNode } from '../xml.js';
import { isMarker } from './markers.js';

const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006/main';
const FITTING: XmlElement = {
  name: 'a:spAutoFit',
  written: 'spAutoFit',
  attributes: [{ name: 'xmlns:', written: 'xmlns', value: DRAWING }],
  children: [],
};

const printsValues = (element: XmlElement): boolean =>
  descendantsOf(element).some((one) => isMarker(one) && ['value', 'detail'].includes(one.tag.kind));

function growing(setting: XmlElement): XmlNode {
  if (attributeOf(setting, 'w:hRule') === 'exact') return withAttribute(setting, 'w:hRule', 'atLeast');
  if (setting.name === 'other:bodyPr') {
    return {
      ...setting,
      children: [...elementsOf(setting).filter(({ name }) => !/^a:\w+Auto[fF]it$/.test(name)), FITTING],
    };
  }
  if (setting.name === 'v:textbox') {
    const value = [attributeOf(setting, 'style') ?? [], 'mso-fit-shape-to-text:t'].flat().join(';');
    const others = setting.attributes.filter(({ name }) => name !== 'style');
    return { ...setting, attributes: [...others, { name: 'style', written: 'style', value }] };
  }
  if (/^w:(trPr|pPr)$/.test(setting.name)) setting.children = elementsOf(setting).map(growing);
  return setting;
}

/** Lets each of them that prints a value be as tall as its text. */
export function growAroundValues(story: XmlElement): void {
  // Innermost first, as a text box is replaced by a copy.
  for (const element of descendantsOf(story).reverse()) {
    if (/^(w:(tr|p)|other:wsp|v:(shape|rect|roundrect))$/.test(element.name) && printsValues(element))
      element.children = elementsOf(element).map(growing);
  }
}
