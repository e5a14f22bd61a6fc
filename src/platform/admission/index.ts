export { type BudgetLimits, MemoryBudget } from './budget.js';
export { FairShares } from './fair-shares.js';
export { asWork, busy, callerLeft, inTurn, keepMemory, memoryInHand, withMemory, workFor } from './work.js';
