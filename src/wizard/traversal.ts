/**
 * Gives the distance that would undo the browser's last Back or Forward, or 0 where the browser does not say.
 * The router's own count will not do: it starts again from 0 at a link opened in this tab.
 */
export function watchWayBack(): () => number {
  let distance = 0;
  if ('navigation' in globalThis) {
    navigation.addEventListener('currententrychange', ({ navigationType, from }) => {
      if (navigationType !== 'traverse') return;
      distance = from.index - (navigation.currentEntry ?? from).index;
    });
  }
  return () => distance;
}
