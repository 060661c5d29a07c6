#include "commands/annotated_source.h"

#include <set>

#include "base/error.h"
#include "base/python_text.h"
#include "base/text.h"
#include "source/source_edit.h"

namespace mlassay {
namespace {

/// A statement of the module itself, with its whole block.
struct Statement {
    LineRange lines;
    std::string first_word;  // `@` for a decorator, and `"` for a text
    std::set<std::string, std::less<>> words;
};

std::vector<Statement> statements_of(const EditableSource& file) {
    using enum PythonToken::Kind;
    std::string source;
    for (const SourceLine& line : file.lines) source += line.text + "\n";
    std::vector<Statement> statements;
    int line = 1;
    std::size_t counted = 0;
    std::size_t start = 0;  // of the logical line
    int first_line = 1;
    bool has_code = false;
    const std::vector<PythonToken> tokens = python_tokens(source);
    for (const PythonToken& token : tokens) {
        const std::string_view passed = std::string_view(source).substr(counted, token.start - counted);
        line += static_cast<int>(std::ranges::count(passed, '\n'));
        counted = token.start;
        const std::string text = source.substr(token.start, token.end - token.start);
        if (token.kind == end_of_statement) {
            if (std::exchange(has_code, false)) statements.back().lines.last = line;
            start = token.end;
            first_line = line + 1;
        } else if (token.kind != comment) {
            const char first = source[source.find_first_not_of('\f', start)];
            const bool continues =
                has_code || first == ' ' || first == '\t' || is_one_of(text, {"else", "elif", "except", "finally"});
            // A text's prefix, such as `r`, comes as a word.
            const bool is_text = token.kind == string || source[token.end] == '"' || source[token.end] == '\'';
            if (!continues || statements.empty())
                statements.push_back({{first_line, line}, first == '@' ? "@" : is_text ? "\"" : text, {}});
            if (token.kind == word) statements.back().words.insert(text);
            has_code = true;
        }
    }
    return statements;
}

/// After the imports that come before the first definition, since the code before them may prepare for them.
/// Without any, after the docstring, or else before the first statement and its comment.
int line_for_imports(const EditableSource& file, const std::vector<Statement>& statements, int first_annotated) {
    int after = 0;
    for (const Statement& statement : statements) {
        if (statement.lines.last >= first_annotated || is_one_of(statement.first_word, {"@", "def", "async", "class"}))
            break;
        const bool is_docstring = &statement == statements.data() && statement.first_word == "\"";
        if (is_docstring || statement.words.contains("import")) after = statement.lines.last;
    }
    if (after > 0) return after + 1;
    int line = statements.at(0).lines.first;
    while (line - 1 > file.fixed_lines() && file.lines[static_cast<std::size_t>(line - 2)].text.starts_with('#'))
        --line;
    return line;
}

struct Need {
    std::string_view sign;  // in an annotation
    std::string_view name;
    std::string_view target;
    std::string_view statement;
};

constexpr std::array kNeeds{Need{"an.", "an", "mlassay.an", "from mlassay import an"},
                            Need{"torch.rand", "torch", "torch", "import torch"},
                            Need{"[nn.", "nn", "torch.nn", "from torch import nn"}};

/// Whether an import that is sure to run gives the name before this line. Throws `Error` where the file has its own
/// use for the name.
bool is_imported(const Need& need, const Outline& outline, const std::vector<Statement>& statements, int line) {
    const auto import =
        std::ranges::find_if(outline.imports, [&](const Import& one) { return one.name.text() == need.name; });
    const bool is_taken = import != outline.imports.end()
                              ? import->target.text() != need.target
                              : outline.globals.contains(need.name) || outline.function(need.name) != nullptr ||
                                    outline.class_named(need.name) != nullptr;
    if (is_taken)
        throw Error("its annotations need `{}`, and it has its own `{}`: rename that", need.statement, need.name);
    return import != outline.imports.end() && std::ranges::any_of(statements, [&](const Statement& one) {
               return one.lines.first < line && is_one_of(one.first_word, {"import", "from", "try"}) &&
                      one.words.contains("import") && one.words.contains(need.name);
           });
}

std::vector<std::string> missing_imports(const Outline& outline, const std::vector<Statement>& statements,
                                         const Insertions& annotations) {
    std::vector<std::string> imports;
    for (const Need& need : kNeeds) {
        const auto first_use = std::ranges::find_if(annotations, [&](const auto& entry) {
            return std::ranges::any_of(entry.second, [&](const std::string& one) { return contains(one, need.sign); });
        });
        if (first_use != annotations.end() && !is_imported(need, outline, statements, first_use->first))
            imports.emplace_back(need.statement);
    }
    return imports;
}

/// Python starts counting again at a form feed.
std::string indentation_of(const std::string& line) {
    const std::string blank = line.substr(0, line.find_first_not_of(" \t\f"));
    return blank.substr(blank.rfind('\f') + 1);
}

}  // namespace

AnnotatedSource annotate(const Outline& outline, std::string_view content, Insertions annotations) {
    EditableSource file(content);
    const std::vector<Statement> statements = statements_of(file);
    const std::vector<std::string> imports = missing_imports(outline, statements, annotations);
    for (auto& [number, added] : annotations) {
        for (std::string& one : added)
            one.insert(0, indentation_of(file.lines.at(static_cast<std::size_t>(number - 1)).text));
    }
    if (!imports.empty()) {
        std::vector<std::string>& there = annotations[line_for_imports(file, statements, annotations.begin()->first)];
        there.insert(there.begin(), imports.begin(), imports.end());
    }

    AnnotatedSource changed{"", fmt::format("--- a/{0}\n+++ b/{0}\n", outline.file)};
    for (const auto& [number, added] : annotations) {
        const std::size_t at = static_cast<std::size_t>(number - 1) + changed.added;
        const SourceLine next = file.lines.at(at);
        const std::string& usual_end = next.end.empty() ? file.lines.front().end : next.end;
        std::vector<SourceLine> fresh;
        for (const std::string& one : added) {
            const std::optional<std::string> bytes = file.encoded(one);
            if (!bytes)
                throw Error("it is not in UTF-8, and `{}` has new characters beyond ASCII: add that by hand",
                            trim(one));
            fresh.push_back({*bytes, usual_end.empty() ? "\n" : usual_end});
        }
        // A diff moves the byte-order mark by rewriting the line that has it.
        const std::string mark = number == 1 ? file.byte_order_mark : "";
        changed.diff += mark.empty() ? fmt::format("@@ -{},0 +{},{} @@\n", number - 1, at + 1, fresh.size())
                                     : fmt::format("@@ -1,1 +1,{} @@\n-{}{}{}", fresh.size() + 1, mark, next.text,
                                                   next.end_in_diff());
        for (const SourceLine& line : fresh)
            changed.diff += "+" + (&line == fresh.data() ? mark : "") + line.text + line.end_in_diff();
        if (!mark.empty()) changed.diff += "+" + next.text + next.end_in_diff();
        file.lines.insert(file.lines.begin() + static_cast<std::ptrdiff_t>(at), fresh.begin(), fresh.end());
        changed.added += fresh.size();
    }
    changed.content = file.content();
    return changed;
}

}  // namespace mlassay
