export { createAccount, findUser, findUserByEmail } from './accounts.js';
export { describeSession } from './describe-session.js';
export { beginTotp, confirmTotp, disableTotp, renewRecoveryCodes, resetTotp } from './enrol-totp.js';
export { enterWorkspace, switchWorkspace } from './enter-workspace.js';
export { logIn, proveIdentity } from './log-in.js';
export { changePassword, confirmPassword } from './passwords.js';
export { changeProfile, describeProfile } from './profile.js';
export {
  findPasswordReset,
  issuePasswordReset,
  linkInvalid,
  requestPasswordReset,
  resetPassword,
} from './reset-password.js';
export {
  authenticateSession,
  findMemberCaller,
  logOut,
  SESSION_LIFETIME,
  type SessionCaller,
  startSession,
} from './sessions.js';
export { checkSetupToken, setUp, setupLink } from './set-up.js';
export { countTry } from './throttle.js';
export {
  findAddressCodeMail,
  findVerifiedLogin,
  noteAddressVerified,
  requestAddressCode,
  verifyAddress,
} from './verify-address.js';
