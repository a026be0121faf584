// @vitest-environment jsdom
import { testVisits } from './visit-tests.ts';

testVisits(1);
