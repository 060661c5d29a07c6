// The page about one finding. It has no script, and whatever comes from the user's program stays text.

import { type Finding, mediumOf, type Trigger } from "./protocol";

export interface PageSetting {
  /** The finding's file and line. */
  place: string;
  /** The origin of all that the page may load. */
  origin: string;
  stylesheet: string;
  /** Gives the address under which the page may load a file. */
  addressOf: (uri: string) => string;
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

function section(heading: string, content: string): string {
  return content && `<h2>${heading}</h2>${content}`;
}

function figure(trigger: Trigger, setting: PageSetting): string {
  const address = escaped(trigger.uri ? setting.addressOf(trigger.uri) : trigger.preview);
  const medium = mediumOf(trigger);
  let shown = `<blockquote>${escaped(trigger.text || trigger.name)}</blockquote>`;
  if (medium === "picture") shown = `<img src="${address}" alt="${escaped(trigger.name)}">`;
  if (medium === "sound") shown += `<audio controls preload="none" src="${address}"></audio>`;
  const credit = [medium === "picture" ? trigger.name : "", trigger.credit].filter(Boolean).join(", ");
  return `<figure>${shown}<figcaption><b>${escaped(trigger.verdict)}</b>: ${escaped(trigger.answer)}
    <div class="quiet">${escaped(credit)}</div></figcaption></figure>`;
}

function body(finding: Finding, setting: PageSetting): string {
  const details = finding.details.map(({ label, text, isCode }) => {
    return `<dt>${escaped(label)}</dt><dd>${isCode ? `<code>${escaped(text)}</code>` : escaped(text)}</dd>`;
  });
  const diff = finding.diff
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      return `<pre class="${line.startsWith("+") ? "added" : "removed"}">${escaped(line)}</pre>`;
    });
  const figures = finding.triggers.map((trigger) => figure(trigger, setting)).join("");
  const advice = finding.advice
    .map((item) => `<li>${escaped(item).replace(/`([^`]*)`/g, "<code>$1</code>")}</li>`)
    .join("");
  return `<h1>${escaped(finding.title)}</h1>
    <p><span class="${escaped(finding.severity)}">${escaped(`${finding.severity}[${finding.kind}]`)}</span>
    <span class="quiet">${escaped(setting.place)}${finding.stale ? ", edited since this was found" : ""}</span></p>
    <pre>${escaped(finding.message)}</pre>
    <dl>${details.join("")}</dl>
    ${section("Suggested fix", diff.join(""))}
    ${section("Triggering inputs", figures && `<div class="gallery">${figures}</div>`)}
    ${section("What to do", advice && `<ul>${advice}</ul>`)}`;
}

/** Without a finding, it says that the one which it showed is gone. */
export function findingPage(finding: Finding | undefined, setting: PageSetting): string {
  const { origin } = setting;
  const policy = `default-src 'none'; style-src ${origin}; img-src ${origin} data:; media-src ${origin} data:`;
  return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${escaped(policy)}">
    <link rel="stylesheet" href="${escaped(setting.stylesheet)}"></head>
    <body>${finding ? body(finding, setting) : "<p>This finding's line was edited, or a later test no longer found it.</p>"}</body></html>`;
}
