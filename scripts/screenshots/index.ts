// Remakes docs/images by using the built product on a throw-away server, with invented people.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import sharp from 'sharp';
import { findProgram } from '../../test/support/prerequisites.js';
import { spawnServer } from '../../test/support/processes.js';
import { PARTIES } from './contract.js';
import { draft, linkInOutbox, picture, send, setUp, showEnvelope, sign } from './journey.js';

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

async function open(browser: Browser, url: string, device: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage({
    ...device,
    locale: 'pt-BR',
    timezoneId: 'America/Sao_Paulo',
    reducedMotion: 'reduce',
  });
  await page.goto(url);
  return page;
}

async function save(name: string, png: Buffer): Promise<void> {
  const path = `docs/images/${name}.png`;
  await sharp(png).png({ palette: true, dither: 0 }).toFile(path);
  console.log(path);
}

async function sideBySide(browser: Browser, pictures: Buffer[]): Promise<Buffer> {
  const page = await browser.newPage({ viewport: { width: 1920, height: 800 } });
  const style = 'border-radius: 24px; box-shadow: 0 4px 16px #0003';
  const images = pictures.map((png) => `<img style="${style}" src="data:image/png;base64,${png.toString('base64')}">`);
  await page.setContent(
    `<main style="display: inline-flex; gap: 32px; padding: 36px; background: #eeeae2">${images.join('')}</main>`,
  );
  return page.locator('main').screenshot();
}

async function takePictures(browser: Browser, setUpLink: string): Promise<void> {
  const sender = await open(browser, setUpLink, DESKTOP);
  await setUp(sender);
  await draft(sender);
  await save('console-editor', await picture(sender));
  const envelopeUrl = await send(sender);

  const signer = await open(browser, await linkInOutbox(sender, PARTIES[0].name), PHONE);
  await save('signing', await sideBySide(browser, await sign(signer)));

  await showEnvelope(sender, envelopeUrl);
  await save('console-envelope', await picture(sender));
}

const executablePath = findProgram('chromium');
if (!executablePath) throw new Error('The screenshots need chromium on the PATH.');
const dataDir = await mkdtemp(join(tmpdir(), 'chancela-screenshots-'));
const server = await spawnServer({ CHANCELA_DATA_DIR: dataDir, CHANCELA_PORT: '0' });
try {
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  const setUpLink = String(server.output.stdout.match(/\S+\/setup\/\S+/));
  await takePictures(browser, setUpLink).finally(() => browser.close());
} finally {
  await server.stop();
  await rm(dataDir, { recursive: true });
}
