// @vitest-environment jsdom
import { testPaths } from './support/jsdom-tests.ts';

testPaths(1);
