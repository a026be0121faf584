/** The storyboard needs only the charts. The rest arrives while it is on screen. */
import { useCallback, useEffect, useMemo, useState } from 'react';
import { parseListing } from '../../../flow/listing.ts';
import type { Data } from '../model/data.ts';
import { modelsOf, since, type FlowModel } from '../model/model.ts';
import { readWording, type Wordings } from '../wording/collect.ts';
import { copy, load } from './load.ts';

export interface ExplorerModel extends Omit<Data['project'], 'listing' | 'wording'> {
  flows: FlowModel[];
  /** The same with no wording, so that they stay the same objects while it is read. */
  bare: FlowModel[];
  earlier: Data['earlier'];
  /** How much of the wording has been read, from 0 to 1. Null until `wantWording` is called. */
  read: number | null;
  wantWording: () => void;
}

/** What a stable `work` resolves to, or null until then. A failure goes to the top of the page. */
export function useResult<Value>(work: () => Promise<Value | null>): Value | null {
  const [done, setDone] = useState<{ work: unknown; value: Value | null }>();
  useEffect(() => {
    let isCurrent = true;
    void work().then((value) => isCurrent && setDone({ work, value }));
    return () => {
      isCurrent = false;
    };
  }, [work]);
  return done?.work === work ? done.value : null;
}

/** The list is drawn again this many times as it grows. */
const UPDATES = 10;

export function useModel({ listing, wording: built, ...project }: Data['project']): ExplorerModel {
  const unmarked = useMemo(() => modelsOf(parseListing(listing)), [listing]);
  const earlier = useResult(
    useCallback(async () => (project.against === null ? null : load('earlier')), [project.against]),
  );
  const bare = useMemo(() => unmarked.map((flow) => since(flow, earlier?.charts)), [unmarked, earlier]);

  const [{ read, wording }, setReading] = useState<{ read: number | null; wording: Wordings }>({
    read: built && 1,
    wording: built ?? {},
  });
  const wantWording = useCallback(
    () => setReading((now) => (now.read === null ? { ...now, read: 0 } : now)),
    [],
  );
  const isWanted = !built && read !== null;
  useEffect(() => {
    if (!isWanted) return;
    const show = (share: number, found: Wordings): void =>
      setReading((now) =>
        share === 1 || !now.read || share - now.read > 1 / UPDATES ? { read: share, wording: found } : now,
      );
    void load('sources')
      .then((sources) => readWording(unmarked, sources, copy, show))
      .then((all) => show(1, all));
  }, [isWanted, unmarked]);

  const flows = bare.map((flow) => ({ ...flow, wording: wording[flow.chart.id] ?? flow.wording }));
  return { ...project, flows, bare, earlier, read, wantWording };
}
