#include "source/cell_places.h"

#include <charconv>

#include "base/text.h"
#include "source/file_names.h"
#include "source/notebook.h"
#include "source/source.h"

namespace mlassay {

const CellPlaces::Known* CellPlaces::known(const std::string& file) {
    if (!is_notebook(file) || (!files_.contains(file) && !is_file(root_ / file))) return nullptr;
    const auto [entry, is_new] = files_.try_emplace(file);
    const Source source = is_new ? Source::read(root_ / file) : Source("");
    if (const Notebook* notebook = source.notebook()) {
        Known& read = entry->second.emplace(Known{notebook->places(), {}});
        for (int line = 1; std::cmp_less_equal(line, read.places.size()); ++line) {
            if (std::string written = notebook->written_line(line); written != source.line(line))
                read.written[line] = std::move(written);
        }
    }
    return entry->second ? &*entry->second : nullptr;
}

void CellPlaces::put_in_cell(Place& place) {
    const Known* notebook = place.line > 0 ? known(place.file) : nullptr;
    if (notebook == nullptr || notebook->places.empty()) return;
    place.in_cell = notebook->places[std::min(static_cast<std::size_t>(place.line), notebook->places.size()) - 1];
}

void CellPlaces::put_in_cells(std::string& text) {
    constexpr std::string_view kEnding = ".ipynb:";
    constexpr std::size_t kLongestName = 1000;
    for (std::size_t at = text.find(kEnding); at != std::string::npos; at = text.find(kEnding, at + 1)) {
        const std::size_t number = at + kEnding.size();
        int line = 0;
        const char* end = std::from_chars(text.data() + number, text.data() + text.size(), line).ptr;
        // A name may have spaces, so the longest that is a notebook's counts.
        for (std::size_t start = at - std::min(at, kLongestName); line > 0 && start < at; ++start) {
            if (start > 0 && !contains(" \n(`'\"", text.substr(start - 1, 1))) continue;
            Place place{text.substr(start, number - 1 - start), line};
            put_in_cell(place);
            if (place.in_cell.cell == 0) continue;
            text.replace(start, static_cast<std::size_t>(end - text.data()) - start, place.text());
            break;
        }
    }
}

void CellPlaces::put_in_cells(Finding& finding) {
    Frame& frame = finding.frame;
    put_in_cell(frame.place);
    if (const Known* notebook = known(frame.place.file);
        notebook != nullptr && notebook->written.contains(frame.place.line)) {
        finding.source_line = notebook->written.at(frame.place.line);
        frame.column = frame.end_column = 0;
    }
    for (Frame& caller : finding.callers) put_in_cell(caller.place);
    for (Edit& edit : finding.fix.edits) put_in_cell(edit.place);
    for (std::string* text : {&finding.title, &finding.message, &finding.caveat, &finding.cause}) put_in_cells(*text);
    for (auto& [label, remark] : finding.remarks) put_in_cells(remark);
    for (GivenValue& given : finding.given) put_in_cells(given.subject);
    for (Finding& other : finding.others) put_in_cells(other);
}

void CellPlaces::put_in_cells(TargetResult& target) {
    put_in_cell(target.place);
    put_in_cells(target.reason);
    for (UncoveredBranch& branch : target.uncovered) put_in_cell(branch.place), put_in_cells(branch.reason);
    for (ClauseAccuracy& clause : target.accuracy) put_in_cell(clause.place);
    for (std::string name : std::exchange(target.ran, {})) put_in_cells(name), target.ran.insert(std::move(name));
    for (const auto& [subject, reason] : std::exchange(target.substitutes, {})) {
        std::pair shown(subject, reason);
        put_in_cells(shown.first), put_in_cells(shown.second);
        target.substitutes.insert(std::move(shown));
    }
}

void CellPlaces::put_in_cells(Results& results) {
    for (TargetResult& target : results.targets) put_in_cells(target);
    for (std::vector<Finding>* all : {&results.findings, &results.flaky, &results.ignored, &results.baselined}) {
        for (Finding& finding : *all) put_in_cells(finding);
    }
    for (Problem& problem : results.problems) put_in_cell(problem.place), put_in_cells(problem.message);
    for (std::string& note : results.notes) put_in_cells(note);
    for (UncoveredBranch& branch : results.uncovered) put_in_cell(branch.place), put_in_cells(branch.reason);
    for (Branch& branch : results.coverage) put_in_cell(branch.place), put_in_cells(branch.reason);
    for (auto& [name, file] : results.files) {
        if (const Known* notebook = known(name)) file.cells = notebook->places;
    }
    if (!results.census) return;
    for (std::vector<Counted>* all : {&results.census->models, &results.census->calls}) {
        for (Counted& one : *all) put_in_cell(one.place), put_in_cells(one.name), put_in_cells(one.stop);
    }
}

}  // namespace mlassay
