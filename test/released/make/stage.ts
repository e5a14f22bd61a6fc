import { startApp } from '../../../src/app.js';
import { readSettings } from '../../../src/config.js';
import { testClock } from '../../support/clock.js';
import { startIcpAuthority } from '../../support/icp-authority.js';
import { newInstallation } from '../../support/installation.js';
import { startReceiver } from '../../support/receiver.js';
import { prefixed, sharedPdfWorkers } from '../../support/server.js';
import { freePort } from '../../support/services.js';

/** A SQLite installation with no mail server, which can be restarted, and stand-ins for all that it calls. */
export async function startStage() {
  const [installation, icp, receiver] = [await newInstallation(null), await startIcpAuthority(), await startReceiver()];
  const [clock, port] = [testClock(), await freePort()];
  const noProvider = receiver.inbox().url;
  const always = {
    PORT: String(port),
    ALLOWED_NETWORKS: '127.0.0.1',
    WHATSAPP_API_URL: noProvider,
    TWILIO_API_URL: noProvider,
  };
  const stage = {
    installation,
    icp,
    receiver,
    clock,
    url: `http://localhost:${port}`,
    app: null,
    context: null,
    settle: () => stage.app.jobs.settle(),
    async restart(settings: Record<string, string> = {}) {
      await stage.app?.close();
      const env = { ...installation.env, ...prefixed({ ...always, ...settings }) };
      const surroundings = { clock, authorities: receiver.certificate, pdf: sharedPdfWorkers };
      stage.app = await startApp(readSettings(env), 'all', surroundings);
      stage.context = stage.app.context;
    },
  };
  return stage;
}
