import type { AuthenticatedApplication } from '../../features/partners/index.js';
import { type Documented, type Route, routeDefiner } from '../route.js';

interface IntegrationRules extends Documented {
  /** Counts against the application's limit on creations too. */
  creates?: boolean;
}

export type IntegrationRoute = Route<AuthenticatedApplication> & IntegrationRules;

export const integrationRoute = routeDefiner<AuthenticatedApplication, IntegrationRules>();
