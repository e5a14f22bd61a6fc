import escapeHtml from 'escape-html';

/** Every string is plain text. */
export interface Page {
  locale: string;
  company: string;
  color: string | null;
  logoUrl: string | null;
  heading: string;
  greeting: string;
  body: string;
  title: string | undefined;
  quote: string | undefined;
  code: string | null;
  action: { label: string; url: string; fallback: string } | null;
  notes: string[];
  footer: string;
}

export function asText({ greeting, body, title, quote, code, action, notes, footer }: Page): string {
  const link = action && `${action.label}:\n${action.url}`;
  const blocks = [greeting, body, title, quote?.replace(/^/gm, '> '), code, link, notes.join('\n'), `-- \n${footer}`];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

const ACCENT = '#0f5c4d';
const MUTED = 'color:#57635f;font-size:14px;line-height:21px';
const FONT = "font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";

/** White or black, whichever has the greater contrast on a `#rrggbb` colour. */
function inkOn(color: string): string {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map(
    (at) => (Number.parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? '#000000' : '#ffffff';
}

function block(style: string, text: string | null | undefined): string {
  return text ? `<p style="margin:0 0 16px;${style}">${escapeHtml(text).replaceAll('\n', '<br>')}</p>` : '';
}

function button({ label, url }: NonNullable<Page['action']>, color: string): string {
  return `<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="margin:8px 0 24px"><tr>
<td align="center" bgcolor="${color}" style="border-radius:10px">
<a href="${escapeHtml(url)}" style="display:block;padding:15px 20px;color:${inkOn(color)};font-weight:600;font-size:17px;text-decoration:none">${escapeHtml(label)}</a>
</td></tr></table>`;
}

// Tables and inline styles, since that is what mail programs agree on.
export function asHtml(page: Page): string {
  const { action } = page;
  const color = escapeHtml(page.color ?? ACCENT);
  const company = escapeHtml(page.company);
  const brand = page.logoUrl
    ? `<img src="${escapeHtml(page.logoUrl)}" alt="${company}" height="40" style="height:40px;max-width:100%">`
    : company;
  return `<!doctype html>
<html lang="${page.locale}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${escapeHtml(page.heading)}</title></head>
<body style="margin:0;background:#f3f4f1">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="background:#f3f4f1"><tr><td align="center" style="padding:24px 12px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="max-width:540px;table-layout:fixed;word-wrap:break-word;${FONT};color:#17211e;font-size:16px;line-height:24px;text-align:left">
<tr><td style="padding:0 8px 16px;font-size:18px;font-weight:700">${brand}</td></tr>
<tr><td style="background:#ffffff;border-radius:14px;border-top:4px solid ${color};padding:28px 24px 12px">
<h1 style="margin:0 0 20px;font-size:23px;line-height:29px">${escapeHtml(page.heading)}</h1>
${block('margin-bottom:8px', page.greeting)}
${block('', page.body)}
${block('padding:14px 16px;background:#f3f4f1;border-radius:10px;font-weight:600', page.title)}
${block('padding:2px 0 2px 14px;border-left:3px solid #c9d0cc;color:#39443f', page.quote)}
${block('padding:12px 0;text-align:center;font-size:36px;line-height:44px;font-weight:700;letter-spacing:8px', page.code)}
${action ? button(action, color) : ''}
${block(MUTED, page.notes.join('\n'))}
</td></tr>
<tr><td style="padding:20px 8px 0">
${block(`${MUTED};font-size:12px;line-height:18px`, action && `${action.fallback}\n${action.url}`)}
${block(`${MUTED};font-size:12px;line-height:18px`, page.footer)}
</td></tr></table>
</td></tr></table></body></html>`;
}
