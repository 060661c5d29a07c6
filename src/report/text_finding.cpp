#include "report/text_finding.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::size_t kLongestLine = 400;
constexpr std::size_t kMostMessageLines = 8;
constexpr std::size_t kMostAnswers = 4;

std::string heading(Severity severity, std::string_view label, const std::string& title, const Palette& palette) {
    const std::string tag = fmt::format("{}[{}]", name_of(severity), label);
    const std::string painted = severity == Severity::warning ? palette.yellow(tag) : palette.blue(tag);
    return (severity == Severity::error ? palette.red(tag) : painted) + palette.bold(": " + printable(title)) + "\n";
}

std::string one_line(std::string_view text) { return printable(abbreviate(text, kLongestLine)); }

/// Frameworks colour their messages.
std::string without_colour(std::string text) {
    for (std::size_t at = text.find("\x1b["); at != std::string::npos; at = text.find("\x1b[", at)) {
        text.erase(at, text.find_first_not_of("0123456789;", at + 2) - at + 1);
    }
    return text;
}

/// A long message keeps both ends, since one that wraps a traceback has its cause last.
std::vector<std::string> message_lines(const std::string& message) {
    std::vector<std::string> lines = split(without_colour(message), '\n');
    std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
    if (lines.size() > kMostMessageLines) {
        lines.erase(lines.begin() + kMostMessageLines - 2, lines.end() - 2);
        lines[kMostMessageLines - 3] = "...";
    }
    for (std::string& line : lines) {
        const std::u32string whole = decode_utf8(line);
        constexpr std::size_t kEnd = (kLongestLine / 2) - 2;
        if (whole.size() > kLongestLine)
            line = encode_utf8(whole.substr(0, kEnd) + U"..." + whole.substr(whole.size() - kEnd));
    }
    return lines;
}

std::string excerpt(const Finding& finding, const std::string& margin, const Palette& palette) {
    const std::string source = one_line(finding.source_line);
    const std::size_t length = decode_utf8(source).size();
    std::size_t start = std::min(source.find_first_not_of(' '), length);
    std::size_t end = length;
    if (finding.frame.column > 0) {
        start = std::min(static_cast<std::size_t>(finding.frame.column - 1), length);
        end = std::min(static_cast<std::size_t>(finding.frame.end_column - 1), length);
    }
    const std::string bar = margin + palette.blue(" |");
    std::string text = fmt::format(
        "{}\n{} {}\n{} {}{}", bar, palette.blue(fmt::format("{} |", finding.frame.place.shown_line())), source, bar,
        std::string(start, ' '), palette.red(std::string(std::max(end, start + 1) - start, '^')));
    const std::vector<std::string> lines = message_lines(finding.message);
    const bool fits_beside = !lines.empty() && end + lines[0].size() < 110;
    for (std::size_t i = 0; i < lines.size(); ++i)
        text += (i == 0 && fits_beside ? " " : "\n" + bar + " ") + one_line(lines[i]);
    return text + "\n";
}

/// Boxes and the page structure would bury the words.
Json gist(Json answer) {
    answer.erase("fullTextAnnotation");
    if (answer.contains("textAnnotations"))
        answer["textAnnotations"] =
            Json::array({{{"description", answer["textAnnotations"][0]["description"]}}, "..."});
    return answer;
}

}  // namespace

std::vector<Detail> details_of(const Finding& finding) {
    std::vector<Detail> details;
    const auto note = [&](std::string label, std::string content) {
        details.push_back({std::move(label), std::move(content)});
    };
    for (const Frame& caller : finding.callers)
        note("called from", one_line(caller.place.text() + " in " + caller.function));
    if (!finding.output.empty()) note("last output", one_line(split(finding.output, '\n').back()));
    for (const Edit& edit : finding.fix.edits) note("fix", one_line(trim(edit.text)));
    for (const auto& [label, remark] : finding.remarks) note(label, one_line(remark));
    if (!finding.input.empty())
        note(finding.shrunk ? "smallest input" : "input", printable(abbreviate(finding.input, 4 * kLongestLine)));
    for (std::size_t i = 0; i < std::min(finding.answers.size(), kMostAnswers); ++i) {
        const Json& answer = finding.answers[i].answer;
        note(last_part(finding.answers[i].call) + " answers",
             answer.empty() ? "{} (nothing found)" : one_line(to_text(gist(answer))));
    }
    for (std::size_t i = 0; i < std::min(finding.given.size(), kMostAnswers); ++i)
        note(one_line(finding.given[i].subject) + " gives", one_line(finding.given[i].value));
    if (!finding.caveat.empty()) note("caveat", one_line(finding.caveat));
    if (finding.matters && !finding.matters->empty()) {
        note("depends on", one_line(fmt::format("{}", fmt::join(*finding.matters, ", "))));
    } else if (finding.matters && contains(finding.input, "=")) {
        note("depends on", "no one argument");
    }
    return details;
}

std::string plain_message(const Finding& finding) {
    return fmt::format("{}", fmt::join(message_lines(finding.message), "\n"));
}

std::string description_of(const Finding& finding) {
    std::string text = finding.title + ": " + plain_message(finding);
    // The formats that use this can only point at a line of the saved JSON.
    if (finding.frame.place.in_cell.cell > 0) text += "\nat: " + one_line(finding.frame.place.text());
    for (const Detail& detail : details_of(finding)) text += fmt::format("\n{}: {}", detail.label, detail.content);
    return text;
}

std::string text_finding(const Finding& finding, const std::string& replay_options, const Palette& palette) {
    const Frame& frame = finding.frame;
    const std::string margin(std::to_string(frame.place.shown_line()).size(), ' ');
    std::string text = heading(finding.severity, finding.kind, finding.title, palette);
    text += fmt::format("{}{} {}{}\n", margin, palette.blue("-->"), printable(frame.place.text()),
                        frame.column > 0 ? fmt::format(":{}", frame.column) : "");
    text += excerpt(finding, margin, palette);
    std::vector<Detail> details = details_of(finding);
    details.push_back({"replay", "mlassay replay " + finding.id + printable(replay_options)});
    for (const Detail& detail : details)
        text += fmt::format("{} {} {}: {}\n", margin, palette.blue("="), palette.bold(detail.label), detail.content);
    return text + "\n";
}

std::string text_problem(const Problem& problem, const Palette& palette) {
    return heading(problem.severity, problem.topic == Problem::Topic::setting ? "setting" : "annotation",
                   problem.message, palette) +
           (problem.place.file.empty()
                ? "\n"
                : fmt::format("  {} {}\n\n", palette.blue("-->"), printable(problem.place.text())));
}

}  // namespace mlassay
