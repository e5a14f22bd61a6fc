#!/usr/bin/env node
import '../dist/server/cli/bundle.js';
