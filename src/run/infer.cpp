#include "run/infer.h"

#include <fmt/ranges.h>

#include "base/replace_file.h"
#include "base/source_lines.h"
#include "base/text.h"
#include "run/learning.h"

namespace mlassay {
namespace {

/// The lines to put in before a line of a file, without their indentation.
using Insertions = std::map<int, std::vector<std::string>>;

/// Python starts counting again at a form feed.
std::string indentation_of(const std::string& line) {
    const std::string blank = line.substr(0, line.find_first_not_of(" \t\f"));
    return blank.substr(blank.rfind('\f') + 1);
}

class Notebook {
public:
    explicit Notebook(Workspace& workspace) : workspace_(workspace), index_(workspace.index()) {}

    /// Throws `Untestable` or `ImportFailure`.
    void add(const Target& target) {
        Subject subject(workspace_, workspace_.worker(0), target, kNever);
        subject.load(Mode::plain);
        const Learned inputs = learn_inputs(subject, target, workspace_.settings(), kNever);
        const auto is_borrowed = [](const std::string& annotation) { return contains(annotation, "<as in "); };
        if (std::ranges::any_of(annotations_of_constructor(inputs), is_borrowed))
            throw Untestable(
                "its constructor takes objects that a model of its file makes: write a generator for them");
        const Outline& outline = *index_.outline(target.module.file);
        const Function& function = *outline.function(target.qualified_name);
        if (!inputs.constructor.empty()) {
            const Symbol type{&outline, nullptr, outline.class_named(function.owner)};
            const Function* own = outline.function(function.owner + ".__init__");
            put(outline, own != nullptr ? own->line : type.type->line, annotations_of_constructor(inputs),
                subject.clues());
        }
        put(outline, function.line, annotations_of_call(inputs), subject.clues());
    }

    [[nodiscard]] std::string deliver(bool apply) const {
        std::string text;
        for (const auto& [file, insertions] : insertions_) {
            const std::vector<SourceLine> lines = source_lines(read_file(index_.root() / file).value_or(""));
            std::string changed;
            std::size_t count = 0;
            std::string diff = fmt::format("--- a/{0}\n+++ b/{0}\n", file);
            for (std::size_t at = 0; at < lines.size(); ++at) {
                const SourceLine& line = lines[at];
                if (const auto found = insertions.find(static_cast<int>(at) + 1); found != insertions.end()) {
                    diff += fmt::format("@@ -{},0 +{},{} @@\n", at, at + count + 1, found->second.size());
                    const SourceLine& ended = line.end.empty() ? lines.front() : line;
                    for (const std::string& added : found->second) {
                        const bool is_import = added.starts_with("from ") || added.starts_with("import ");
                        const std::string indented = is_import ? added : indentation_of(line.text) + added;
                        changed += indented + ended.end;
                        diff += "+" + indented + ended.end_in_diff();
                        ++count;
                    }
                }
                changed += line.text + line.end;
            }
            if (apply) replace_file(index_.root() / file, changed);
            text += apply ? fmt::format("Added {} to {}.\n", count_of(count, "line"), file) : diff;
        }
        return text;
    }

private:
    void put(const Outline& outline, int line, const std::vector<std::string>& annotations, const Json& clues) {
        Insertions& insertions = insertions_[outline.file];
        insertions[line] = annotations;
        const auto import = [&](const std::string& name, const std::string& statement) {
            const int after_imports = clues.at("last_import").get<int>() + 1;
            const bool is_bound = std::ranges::find(outline.imports, name, &Import::name) != outline.imports.end();
            if (!is_bound && !has(insertions[after_imports], statement))
                insertions[after_imports].insert(insertions[after_imports].begin(), statement);
        };
        if (std::ranges::any_of(annotations, [](const std::string& one) { return contains(one, "[nn."); }))
            import("nn", "from torch import nn");
        if (std::ranges::any_of(annotations, [](const std::string& one) { return contains(one, "torch.rand"); }))
            import("torch", "import torch");
        import("an", "from mlassay import an");
    }

    Workspace& workspace_;
    const Index& index_;
    std::map<std::string, Insertions> insertions_;
};

}  // namespace

FixReport infer_annotations(Workspace& workspace, bool apply) {
    FixReport report;
    Notebook notebook(workspace);
    for (const Listing& listing : list_targets(workspace.index(), workspace.catalogue(), workspace.selections(), {})) {
        if (!listing.target || !listing.target->is_network) continue;
        try {
            notebook.add(*listing.target);
        } catch (const Untestable& reason) {
            report.refusals.push_back(listing.target->name + ": " + reason.what());
        } catch (const ImportFailure& reason) {
            report.refusals.push_back(listing.target->name + ": " + reason.what());
        }
    }
    report.text = notebook.deliver(apply);
    if (report.text.empty() && report.refusals.empty())
        report.refusals.emplace_back("there is no layer or function of tensors here that lacks annotations");
    return report;
}

}  // namespace mlassay
