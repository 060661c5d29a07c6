#include "report/html_report.h"

#include <fmt/ranges.h>

#include "base/percent_encoding.h"
#include "base/resources.h"
#include "base/text.h"
#include "report/html_parts.h"
#include "report/markup.h"
#include "report/shortfall.h"
#include "report/tested_share.h"
#include "report/text_finding.h"
#include "report/text_report.h"

namespace mlassay {
namespace {

std::string excerpt(const Finding& finding) {
    constexpr std::size_t kLongest = 400;
    const std::u32string line = decode_utf8(abbreviate(finding.source_line, kLongest));
    const std::size_t indent = std::min(line.find_first_not_of(U" \t"), line.size());
    const auto offset = [&](int column) {
        return std::clamp(static_cast<std::size_t>(std::max(column - 1, 0)), indent, line.size());
    };
    const auto part = [&](std::size_t from, std::size_t to) {
        return coloured_lines(encode_utf8(line.substr(from, to - from)))[0];
    };
    // A clause is known only by its start.
    const bool has_range = finding.frame.end_column > finding.frame.column + 1;
    const std::size_t start = has_range ? offset(finding.frame.column) : line.size();
    const std::size_t end = has_range ? offset(finding.frame.end_column) : line.size();
    return fmt::format(R"(<pre class="excerpt"><span class="number">{}</span>{}{}{}</pre>)",
                       finding.frame.place.shown_line(), part(indent, start),
                       end > start ? "<mark>" + part(start, end) + "</mark>" : "", part(end, line.size()));
}

std::string diff_of(const Finding& finding) {
    std::string html;
    for (const Edit& edit : finding.fix.edits) {
        if (edit.replaced) html += fmt::format("<del>- {}</del>", escaped(trim(*edit.replaced)));
        html += fmt::format("<ins>+ {}</ins>", escaped(trim(edit.text)));
    }
    return html.empty() ? "" : R"(<pre class="diff">)" + html + "</pre>";
}

std::string finding_card(const Results& results, const Finding& finding) {
    std::vector<Detail> details = details_of(finding);
    std::erase_if(details, [](const Detail& detail) { return detail.label == "fix"; });
    if (!finding.fix.empty())
        details.push_back({"apply the fix", "mlassay fix " + finding.id + " --apply" + results.replay_options});
    details.push_back({"replay", "mlassay replay " + finding.id + results.replay_options});
    std::string list;
    for (const Detail& detail : details)
        list += fmt::format("<dt>{}</dt><dd>{}</dd>", escaped(detail.label), escaped(detail.content));
    return fmt::format(
        "<article class=\"card finding {0}\" id=\"finding-{1}\"><header><span class=\"badge\">{0}</span><h3>{2}</h3>"
        "<span class=\"figures\">{3}</span></header><p class=\"where\">{4} &middot; reached from {5}</p>{6}"
        "<p class=\"message\">{7}</p>{8}<div class=\"columns\"><dl>{9}</dl>{10}{11}</div></article>\n",
        name_of(finding.severity), percent_encoded(finding.id), escaped(finding.title), escaped(finding.kind),
        place_link(results, finding.frame.place), escaped(finding.target), excerpt(finding),
        escaped(plain_message(finding)), diff_of(finding), list, influence_map(finding) + rule_map(finding),
        fix_bars(finding));
}

std::string statistic(const std::string& value, std::string_view label, std::string_view tone = "") {
    return fmt::format(R"(<div class="statistic {}"><b>{}</b>{}</div>)", tone, value, label);
}

std::string share_statistic(const std::vector<Counted>& all, std::string_view label) {
    const auto ran = std::ranges::count(all, true, &Counted::ran);
    return all.empty() ? "" : statistic(fmt::format("{}<small> of {}</small>", ran, all.size()), label);
}

std::string statistics(const Results& results) {
    std::string html;
    if (results.census) {
        html = share_statistic(results.census->models, "models ran") +
               share_statistic(results.census->calls, "model calls ran");
    }
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        const auto count = std::ranges::count(results.findings, severity, &Finding::severity);
        html += statistic(std::to_string(count), fmt::format("{}{}", name_of(severity), count == 1 ? "" : "s"),
                          count > 0 ? name_of(severity) : "");
    }
    const auto tested = std::ranges::count(results.targets, Status::tested, &TargetResult::status);
    html += statistic(fmt::format("{}<small> of {}</small>", tested, results.targets.size()), "targets tested");
    const auto [covered, total] = results.branches;
    return total == 0 ? html
                      : html + statistic(fmt::format("{}<small> of {}</small>", covered, total), "branches covered");
}

std::string alerts(const Results& results) {
    std::string html;
    if (const std::string shortfall = shortfall_of(results); !shortfall.empty())
        html += fmt::format(R"(<p class="alert error">This is no pass: {}.</p>)", escaped(shortfall));
    for (const Problem& problem : results.problems) {
        html += fmt::format(R"(<p class="alert {}">{}{}</p>)", name_of(problem.severity),
                            problem.place.file.empty() ? "" : place_link(results, problem.place) + ": ",
                            escaped(problem.message));
    }
    return html;
}

std::string target_table(const Results& results) {
    std::string rows;
    for (const Status status : {Status::blocked, Status::tested, Status::skipped}) {
        for (const TargetResult& target : results.targets) {
            if (target.status != status) continue;
            rows += fmt::format(
                "<tr><td><code>{0}</code></td><td class=\"{1}\">{1}</td><td>{2}</td><td>{3}</td><td>{4}</td></tr>\n",
                escaped(target.name), name_of(status), status == Status::tested ? std::to_string(target.cases) : "",
                target.branches.total > 0 ? fmt::format("{}/{}", target.branches.covered, target.branches.total) : "",
                escaped(target.reason));
        }
    }
    if (rows.empty()) return "";
    return R"(<div class="card"><table class="targets"><tr><th>target</th><th>status</th><th>cases</th><th>branches</th><th>reason</th></tr>)" +
           rows + "</table></div>";
}

std::string remarks(const Results& results) {
    std::string items;
    const auto add = [&](std::string_view label, const std::string& html) {
        items += fmt::format("<dt>{}</dt><dd>{}</dd>", label, html);
    };
    const auto add_all = [&](std::string_view label, const std::vector<Finding>& findings) {
        for (const Finding& finding : findings)
            add(label, escaped(finding.title) + " at " + place_link(results, finding.frame.place));
    };
    for (const Omission& omission : omissions_of(results))
        add("not run", escaped(omission.name + ": " + omission.reason));
    add_all("ignored", results.ignored);
    add_all("in the baseline", results.baselined);
    add_all("flaky", results.flaky);
    for (const auto& [subject, reason] : results.substitutes())
        add("stubbed", escaped(fmt::format("{}: {}", subject, reason)));
    for (const std::string& note : results.notes) add("note", escaped(note));
    return items.empty() ? "" : R"(<div class="card remarks"><dl>)" + items + "</dl></div>";
}

}  // namespace

std::string html_report(const Results& results) {
    std::string findings;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        for (const Finding& finding : results.findings) {
            if (finding.severity == severity) findings += finding_card(results, finding);
        }
    }
    std::string clauses;
    for (const TargetResult& target : results.targets) {
        for (const ClauseAccuracy& clause : target.accuracy) clauses += clause_section(results, clause);
    }
    std::string links;
    std::string sections;
    const auto add = [&](const std::string& heading, const std::string& body) {
        if (body.empty()) return;
        links += fmt::format(R"(<a href="#{}">{}</a>)", ascii_lower(heading), heading);
        sections += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", ascii_lower(heading), heading, body);
    };
    add("Findings", findings);
    add("Accuracy", clauses);
    add("Source", source_files(results));
    add("Targets", target_table(results));
    add("Notes", remarks(results));
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; media-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>mlassay report</title>
<style>
{}</style>
</head>
<body>
<nav><b>mlassay</b>{}</nav>
<main>
<div class="statistics">{}</div>
<p class="summary">{}</p>
{}
{}</main>
<footer>mlassay {}, seed {}</footer>
</body>
</html>
)",
                       std::ranges::find(resources(), "src/report/html_report.css", &Resource::path)->content, links,
                       statistics(results), escaped(trim(text_summary(results, {}))), alerts(results), sections,
                       escaped(results.version), results.seed);
}

}  // namespace mlassay
