// Imports go one way: cli → app → http → features → domain, pdf, pki, platform, word.

/** Lowest first. An area imports only those before it. */
const AREAS = [
  'upkeep',
  'workspaces',
  'certificates',
  'envelopes',
  'evidence',
  'messaging',
  'partners',
  'accounts',
  'signing',
  'authoring',
  'archive',
  'operations',
];
const IN_A_PART = '^src/features/[^/]+/[^/]+/';
const areas = (names) => `^src/features/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('resolvable', {}, { couldNotResolve: true }),
    forbid('no-development-packages', {}, { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'] }),
    forbid('domain-and-pki-stand-alone', { path: '^src/(domain|pki)/' }, { path: '^src/', pathNot: '^src/$1/' }),
    forbid('pdf-knows-only-pki', { path: '^src/pdf/' }, { path: '^src/', pathNot: '^src/(pdf|pki)/' }),
    forbid(
      'word-knows-no-feature',
      { path: '^src/word/' },
      { path: '^src/', pathNot: '^src/(word|domain|pdf|platform)/' },
    ),
    forbid(
      'platform-knows-no-feature',
      { path: '^src/platform/' },
      { path: '^src/', pathNot: '^src/(platform|domain)/' },
    ),
    forbid(
      'features-look-down',
      { path: '^src/features/' },
      { path: '^src/', pathNot: '^src/(features|domain|pdf|pki|platform|word)/' },
    ),
    forbid(
      'features-are-in-an-area',
      {},
      { path: '^src/features/', pathNot: [`${areas(AREAS)}(index\\.ts$|[^/]+/)`, '^src/features/context\\.ts$'] },
    ),
    ...AREAS.slice(0, -1).map((area, rank) =>
      forbid(`${area}-imports-no-higher-area`, { path: areas([area]) }, { path: areas(AREAS.slice(rank + 1)) }),
    ),
    forbid(
      'areas-meet-at-index',
      { path: '^src/features/([^/]+)/' },
      { path: IN_A_PART, pathNot: '^src/features/$1/' },
    ),
    forbid('areas-are-entered-at-index', { pathNot: '^src/features/[^/]+/' }, { path: IN_A_PART }),
    forbid(
      'parts-meet-at-index',
      { path: '^src/features/([^/]+)/([^/]+)' },
      { path: IN_A_PART, pathNot: ['^src/features/$1/$2/', `${IN_A_PART}index\\.ts$`] },
    ),
    forbid(
      'client-loads-no-server',
      { path: '^src/client/' },
      { pathNot: '^(src/client|schemas)/', dependencyTypesNot: ['core'] },
    ),
    forbid('http-looks-down', { path: '^src/http/' }, { path: '^src/(app\\.ts|config\\.ts|cli/)' }),
    forbid('nothing-imports-the-cli', { pathNot: '^src/cli/' }, { path: '^src/cli/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
