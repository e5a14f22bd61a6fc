import { attributeOf, childOf, elementsOf, textOf, type XmlElement } from '../xml.js';
import { type Styles, type Surroundings, surroundingsIn } from './styles.js';

/** Only those that some text is set in: a file's own table also lists the fonts of styles that it never uses. */
export function fontsOf(stories: XmlElement[], styles: Styles, theme: XmlElement | undefined): string[] {
  const scheme = childOf(theme, 'a:themeElements', 'a:fontScheme');
  const found = new Set<string>();

  function familyIn(properties: XmlElement | undefined): string | undefined {
    const fonts = childOf(properties, 'w:rFonts');
    const role = attributeOf(fonts, 'w:asciiTheme')?.slice(0, 'major'.length);
    return (
      (role && attributeOf(childOf(scheme, `a:${role}Font`, 'a:latin'), 'typeface')) || attributeOf(fonts, 'w:ascii')
    );
  }

  function visit(element: XmlElement, around: Surroundings): void {
    if (element.name === 'w:r' && textOf(childOf(element, 'w:t') ?? '').trim()) {
      const own = childOf(element, 'w:rPr');
      const family = familyIn(own) ?? styles.inheritedBy(own, around).flat().map(familyIn).find(Boolean);
      if (family) found.add(family);
    }
    const inside = surroundingsIn(element, around);
    for (const child of elementsOf(element)) visit(child, inside);
  }

  for (const story of stories) visit(story, {});
  return [...found];
}
