export { editWorkspace, replaceLogo } from './change-workspace.js';
export { assertChannelsConfigured, configuredChannels, notConfigured } from './configured-channels.js';
export { createWorkspace } from './create-workspace.js';
export { embedOriginsInput, embedOriginsOfLink, replaceEmbedOrigins } from './embed-origins.js';
export { findWorkspace, hasWorkspaces, lockWorkspace } from './find-workspace.js';
export { logoPath, readLogo } from './logo.js';
export { MAX_LOGO_BYTES } from './logo-image.js';
export { changePlan, listWorkspaces } from './plan.js';
export { assertQuotaLeft, countAgainstQuota, sentThisMonth } from './quota.js';
