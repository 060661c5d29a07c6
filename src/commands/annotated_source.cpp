#include "commands/annotated_source.h"

#include <set>

#include "base/error.h"
#include "base/python_text.h"
#include "base/text.h"
#include "source/logical_lines.h"

namespace mlassay {
namespace {

/// A statement of the module itself, with its whole block.
struct Statement {
    LineRange lines;
    std::string first_word;  // `@` for a decorator, and `"` for a text
    std::set<std::string, std::less<>> words;
};

std::vector<Statement> statements_of(const Source& file) {
    std::vector<Statement> statements;
    for (const LogicalLine& line : logical_lines_of(file)) {
        if (line.code.empty()) continue;
        const LogicalLine::Token& first = line.code[0];
        const bool continues =
            !line.indentation.empty() || is_one_of(first.text, {"else", "elif", "except", "finally"});
        // A text's prefix, such as `r`, comes as a word.
        const bool is_text = first.kind == PythonToken::Kind::string || first.after == '"' || first.after == '\'';
        const bool is_decorator = file.line(line.first).starts_with('@') || first.before == '@';
        if (!continues || statements.empty())
            statements.push_back({{line.first, line.last}, is_decorator ? "@" : is_text ? "\"" : first.text, {}});
        statements.back().lines.last = line.last;
        for (const LogicalLine::Token& token : line.code) {
            if (token.kind == PythonToken::Kind::word) statements.back().words.insert(token.text);
        }
    }
    return statements;
}

/// After the imports that come before the first definition, since the code before them may prepare for them.
/// Without any, after the docstring, or else before the first statement and its comment.
int line_for_imports(const Source& file, const std::vector<Statement>& statements, int first_annotated) {
    int after = 0;
    for (const Statement& statement : statements) {
        if (statement.lines.last >= first_annotated || is_one_of(statement.first_word, {"@", "def", "async", "class"}))
            break;
        const bool is_docstring = &statement == statements.data() && statement.first_word == "\"";
        if (is_docstring || statement.words.contains("import")) after = statement.lines.last;
    }
    if (after > 0) return after + 1;
    int line = statements.at(0).lines.first;
    while (line - 1 > file.header_lines() && file.line(line - 1).starts_with('#')) --line;
    return line;
}

/// A module that an annotation may name.
struct Need {
    std::string_view name;
    std::string_view target;
    std::string_view statement;
};

constexpr std::array kNeeds{Need{"an", "mlassay.an", "from mlassay import an"}, Need{"torch", "torch", "import torch"},
                            Need{"nn", "torch.nn", "from torch import nn"}};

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

bool uses_module(const std::string& annotation, std::string_view name) {
    return std::ranges::any_of(logical_lines_of(Source(annotation)).at(0).code, [&](const LogicalLine::Token& token) {
        return token.text == name && token.before != '.' && token.after == '.';
    });
}

std::vector<std::string> missing_imports(const Outline& outline, const std::vector<Statement>& statements,
                                         const Insertions& annotations) {
    std::vector<std::string> imports;
    for (const Need& need : kNeeds) {
        const auto first_use = std::ranges::find_if(annotations, [&](const auto& entry) {
            return std::ranges::any_of(entry.second,
                                       [&](const std::string& one) { return uses_module(one, need.name); });
        });
        if (first_use != annotations.end() && !is_imported(need, outline, statements, first_use->first))
            imports.emplace_back(need.statement);
    }
    return imports;
}

}  // namespace

std::vector<Edit> annotating_edits(const Outline& outline, const Source& source, Insertions annotations) {
    const std::vector<Statement> statements = statements_of(source);
    const std::vector<std::string> imports = missing_imports(outline, statements, annotations);
    for (auto& [number, added] : annotations) {
        for (std::string& one : added) one.insert(0, indentation_of(source.line(number)));
    }
    if (!imports.empty()) {
        std::vector<std::string>& there = annotations[line_for_imports(source, statements, annotations.begin()->first)];
        there.insert(there.begin(), imports.begin(), imports.end());
    }
    std::vector<Edit> edits;
    for (const auto& [number, added] : annotations) {
        for (const std::string& one : added) {
            edits.push_back({{outline.file, number}, one, std::nullopt});
            if (!source.can_spell(edits.back()))
                throw Error("it is not in UTF-8, and `{}` has new characters beyond ASCII: add that by hand",
                            trim(one));
        }
    }
    return edits;
}

}  // namespace mlassay
