import type { ReactNode } from 'react';
import type { Box, Link, Point, Stub, Wire } from './drawing.ts';
import { CHANGES, COLOURS, LookIcon, LOOKS } from './looks.tsx';
import type { Marks } from './marks.ts';
import { frameOf, headPath, linePath, Linked, rounded, translate, Words } from './shapes.tsx';

function colourOf({ isUsual, look }: Link): string {
  return isUsual ? COLOURS.usual : LOOKS[look].colour;
}

/** The look's icon, or in its place the number of test paths that take the link. */
function Sign({ link, marks, x, y }: Point & { link: Link; marks: Marks }): ReactNode {
  const count = link.change === 'removed' ? undefined : marks.coverage?.(link);
  if (count === undefined) return <LookIcon look={link.look} x={x} y={y} colour={colourOf(link)} />;
  return (
    <g transform={translate({ x: x + 6, y: y + 6 })} data-coverage={count}>
      <circle cx={-1} r={8} fill={count > 0 ? COLOURS.ink : LOOKS.failure.colour} />
      <text x={-1} y={3.9} fontSize={11} fontWeight="bold" textAnchor="middle" fill={COLOURS.card}>
        {count}
      </text>
    </g>
  );
}

function LinkGroup({ link, marks, children }: { link: Link; marks: Marks; children: ReactNode }): ReactNode {
  return (
    <g
      data-transitions={link.transitions.join(' ')}
      data-look={link.look}
      data-change={link.change}
      data-light={marks.lightOfLink?.(link)}
    >
      <title>{link.descriptions.join('; ')}</title>
      {children}
    </g>
  );
}

/** What lies behind a label or a tag. A change colours it like a highlighter pen. */
function Plate({ link, box, fill }: { link: Link; box: Box; fill: string }): ReactNode {
  return <rect {...frameOf(box)} rx={6} fill={link.change ? CHANGES[link.change].colour : fill} />;
}

export function WireShape({ wire, marks }: { wire: Wire; marks: Marks }): ReactNode {
  const { points, label, isUsual, look, change } = wire;
  const [line, tip] = [linePath(points), points.at(-1)];
  return (
    <LinkGroup link={wire} marks={marks}>
      {change && <path d={line} fill="none" stroke={CHANGES[change].colour} strokeWidth={7} />}
      <path
        data-line=""
        d={line}
        fill="none"
        stroke={colourOf(wire)}
        strokeWidth={isUsual ? 3 : 1.4}
        strokeDasharray={isUsual ? undefined : LOOKS[look].dash}
        strokeLinecap="round"
      />
      <path d={headPath(points, isUsual ? 6 : 4)} fill={colourOf(wire)} />
      {label && (
        <g transform={translate(label)}>
          <Plate
            link={wire}
            box={{ ...label, x: 0, y: 0 }}
            fill={isUsual ? COLOURS.usualTint : LOOKS[look].tint}
          />
          <Sign link={wire} marks={marks} x={4} y={rounded(label.height / 2 - 6)} />
          <Words text={label.text} />
        </g>
      )}
      {!label && tip && marks.coverage && <Sign link={wire} marks={marks} x={tip.x - 18} y={tip.y - 18} />}
    </LinkGroup>
  );
}

export function StubShape({ stub, marks }: { stub: Stub; marks: Marks }): ReactNode {
  const { tag, text, far, isUsual, look } = stub;
  const ink = isUsual && !stub.change ? COLOURS.card : COLOURS.ink;
  const arrowColour = isUsual ? ink : colourOf(stub);
  const arrow = [3.5, 13.5].map((x) => ({ x, y: 8.5 }));
  return (
    <LinkGroup link={stub} marks={marks}>
      {text && <Sign link={stub} marks={marks} x={text.x - 16} y={text.y + 1} />}
      {text && <Words text={text} />}
      <Linked href={marks.hrefOf?.(far)} tabIndex={-1}>
        <g transform={translate(tag)}>
          <Plate link={stub} box={{ ...tag, x: 0, y: 0 }} fill={isUsual ? COLOURS.usual : LOOKS[look].tint} />
          {text || isUsual ? (
            <path d={linePath(arrow) + headPath(arrow, 2.5)} fill={arrowColour} stroke={arrowColour} />
          ) : (
            <Sign link={stub} marks={marks} x={3} y={2.5} />
          )}
          <Words text={tag.text} fill={ink} />
        </g>
      </Linked>
    </LinkGroup>
  );
}
