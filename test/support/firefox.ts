import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { type Browser, launch } from 'puppeteer-core';
import { findProgram } from './prerequisites.js';

/** Besides those that Puppeteer sets. */
const QUIET = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.blocklist.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'security.OCSP.enabled': 0,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'telemetry.fog.test.localhost_port': -1,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
  // Spare processes cost more than the page under test.
  'dom.ipc.processPrelaunch.enabled': false,
};

/**
 * Debian's Firefox, through WebDriver BiDi. Playwright's client sends commands that an ESR lacks, so Puppeteer drives it.
 * Whatever it might still ask of another machine goes to a proxy here, which hangs up.
 */
export async function launchFirefox(): Promise<Browser> {
  const proxy = createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { port } = proxy.address() as AddressInfo;
  const browser = await launch({
    browser: 'firefox',
    defaultViewport: { width: 360, height: 700 },
    executablePath: findProgram('firefox-esr'),
    // Without it, a release build ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    extraPrefsFirefox: {
      ...QUIET,
      'intl.accept_languages': 'pt-BR',
      'ui.prefersReducedMotion': 1,
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
      'network.proxy.allow_bypass': false,
      'network.proxy.failover_direct': false,
    },
  });
  browser.on('disconnected', () => proxy.close());
  return browser;
}
