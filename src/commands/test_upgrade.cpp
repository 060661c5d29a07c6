#include "commands/test_upgrade.h"

#include <regex>
#include <set>

#include "base/error.h"
#include "base/python_text.h"
#include "base/text.h"
#include "export/test_file.h"
#include "scan/project.h"
#include "source/file_names.h"
#include "source/source.h"

namespace mlassay {
namespace {

/// One logical line.
struct Line {
    int number = 1;
    std::string text;
    std::string code;  // without comments and white space, so that it reads the same however it was formatted
    std::vector<std::string> words;

    [[nodiscard]] std::string indentation() const { return text.substr(0, text.find_first_not_of(" \t")); }
    [[nodiscard]] bool starts_with(std::string_view word) const {
        return !words.empty() && words[0] == word && code.starts_with(word);
    }
};

/// `source` ends in a line break.
std::vector<Line> logical_lines(const std::string& source) {
    using enum PythonToken::Kind;
    std::vector<Line> lines;
    Line line;
    std::size_t start = 0;
    std::size_t at = 0;
    for (const PythonToken& token : python_tokens(source)) {
        for (; at < token.start; ++at) {
            if (!contains(" \t\n\\", {&source[at], 1})) line.code += source[at];
        }
        at = token.end;
        const std::string text = source.substr(token.start, token.end - token.start);
        if (token.kind == word) line.words.push_back(text);
        if (token.kind != comment && token.kind != end_of_statement) line.code += text;
        if (token.kind != end_of_statement) continue;
        line.text = source.substr(start, at - start);
        start = at;
        const int next = line.number + static_cast<int>(std::ranges::count(line.text, '\n'));
        lines.push_back(std::exchange(line, {next}));
    }
    if (start < source.size()) throw Error("line {} does not end", line.number);
    return lines;
}

/// A line at the top level with the indented ones below it, or a comment or blank line between two such.
using TestStatement = std::vector<Line>;

std::vector<TestStatement> test_statements_of(const std::string& source) {
    std::vector<TestStatement> statements;
    std::vector<Line> gap;  // whose they are shows at the next line of code
    const auto end_gap = [&] {
        for (Line& line : std::exchange(gap, {})) statements.push_back({std::move(line)});
    };
    for (Line& line : logical_lines(source)) {
        if (line.code.empty()) {
            gap.push_back(std::move(line));
        } else if (line.indentation().empty() || statements.empty()) {
            end_gap();
            statements.push_back({std::move(line)});
        } else {
            std::ranges::move(std::exchange(gap, {}), std::back_inserter(statements.back()));
            statements.back().push_back(std::move(line));
        }
    }
    end_gap();
    return statements;
}

bool mentions(const TestStatement& statement, const std::string& word) {
    return std::ranges::any_of(statement, [&](const Line& line) { return has(line.words, word); });
}

/// The project may have a `replay` of its own.
bool replays(const TestStatement& statement) {
    return std::ranges::any_of(
        statement, [](const Line& line) { return contains_any(line.code, {"replay(CASES/", "replay_all(CASES/"}); });
}

bool has_test(const TestStatement& statement) {
    return std::ranges::any_of(statement, [](const Line& line) {
        return has(line.words, "def") && (line.code.starts_with("deftest") || line.code.starts_with("asyncdeftest"));
    });
}

bool is_import(const Line& line) { return line.starts_with("import") || line.starts_with("from"); }

/// It can't run the project's code.
bool is_safe_import(const Line& line) {
    return is_import(line) && !contains(line.code, ";") &&
           (is_one_of(line.code, {"importsys", "importpytest", "frompathlibimportPath"}) ||
            line.code.starts_with("frommlassay.testingimport") || line.code.starts_with("from__future__import"));
}

bool is_confined(const std::vector<TestStatement>& statements, std::size_t at) {
    return at > 0 && statements[at - 1][0].code.starts_with("@confined(");
}

bool has_unconfined_test(const std::vector<TestStatement>& statements) {
    for (std::size_t i = 0; i < statements.size(); ++i) {
        if (has_test(statements[i]) && !replays(statements[i]) && !is_confined(statements, i)) return true;
    }
    return false;
}

class Upgrade {
public:
    Upgrade(const fs::path& root, const fs::path& file, const std::string& text)
        : root_(root), file_(file), statements_(test_statements_of(text)) {}

    /// Throws `Error`, with the line that stands in the way.
    std::string text() {
        for (const TestStatement& statement : statements_) gather(statement[0]);
        if (confinement_.search_path.empty()) confinement_.search_path = {""};
        std::vector<std::string> parts;
        bool has_helper = false;
        for (std::size_t i = 0; i < statements_.size(); ++i) {
            const Line& head = statements_[i][0];
            if (added_folder(head)) continue;
            if (is_import(head) && !is_safe_import(head)) {
                if (!std::exchange(has_helper, true)) parts.emplace_back("from mlassay.testing import confined\n");
            } else if (head.starts_with("def")) {
                if (!has_helper)
                    throw Error("line {} has a test, but none of the imports that mlassay wrote", head.number);
                parts.push_back(upgraded_test(statements_[i], is_confined(statements_, i)));
            } else if (!is_left_unused(head)) {
                require_harmless(statements_[i]);
                parts.push_back(text_of(statements_[i]));
            }
        }
        return joined(parts);
    }

private:
    static std::string text_of(std::span<const Line> lines) {
        std::string text;
        for (const Line& line : lines) text += line.text;
        return text;
    }

    /// With two blank lines above a test, and at most one elsewhere, since lines have gone from between them.
    static std::string joined(const std::vector<std::string>& parts) {
        std::string text;
        std::size_t blanks = 0;
        for (const std::string& part : parts) {
            if (trim(part).empty()) {
                ++blanks;
                continue;
            }
            const bool starts_test = part.starts_with('@') || part.starts_with("def ");
            text += std::string(std::min<std::size_t>(std::exchange(blanks, 0), starts_test ? 2 : 1), '\n') + part;
        }
        return text;
    }

    /// The folder that the line puts first on `sys.path`, if it does.
    [[nodiscard]] std::optional<fs::path> added_folder(const Line& line) const {
        constexpr std::size_t kLongest = 1000;  // the matcher recurses
        static const std::regex pattern(
            R"(sys\.path\.insert\(0,str\(Path\(__file__\)\.resolve\(\)\.parents\[(\d{1,2})\](?:/["']([^"'\\]*)["'])?,?\),?\))");
        std::smatch match;
        if (line.code.size() > kLongest || !std::regex_match(line.code, match, pattern)) return std::nullopt;
        fs::path folder = fs::canonical(file_).parent_path();
        for (int up = std::stoi(match[1]); up > 0; --up) folder = folder.parent_path();
        if (match[2].matched) folder /= match[2].str();
        return folder;
    }

    void gather(const Line& head) {
        if (const std::optional<fs::path> folder = added_folder(head)) {
            if (!is_inside(*folder, root_))
                throw Error("line {} imports from outside the project at {}, which --project can name", head.number,
                            root_.string());
            confinement_.search_path.insert(confinement_.search_path.begin(), relative_to(root_, *folder));
        } else if (is_import(head) && !is_safe_import(head)) {
            if (contains(head.code, "*")) throw Error("line {} imports `*`, which no function can", head.number);
            imports_.push_back(head.text);
            // Of `from a.b import c`, only `c` becomes a name.
            const auto names = std::ranges::find(head.words, "import");
            imported_names_.insert(names + (names == head.words.end() ? 0 : 1), head.words.end());
            imported_names_.erase("as");
        }
    }

    /// An import that only the lines on `sys.path` needed.
    [[nodiscard]] bool is_left_unused(const Line& head) const {
        if (!is_one_of(head.code, {"importsys", "frompathlibimportPath"})) return false;
        return std::ranges::none_of(statements_, [&](const TestStatement& other) {
            return other.data() != &head && !added_folder(other[0]) && mentions(other, head.words.back());
        });
    }

    void require_no_imported_name(const TestStatement& statement) const {
        for (const std::string& name : imported_names_) {
            if (mentions(statement, name))
                throw Error("line {} would use `{}` outside the sandbox", statement[0].number, name);
        }
    }

    /// pytest runs all that stands outside the tests.
    void require_harmless(const TestStatement& statement) const {
        const Line& head = statement[0];
        const bool is_text = head.words.empty() && statement.size() == 1;
        const bool is_cases = head.words == std::vector<std::string>{"CASES", "Path", "__file__", "parent"};
        if (is_text || is_cases || is_safe_import(head) || head.code.starts_with("@confined(")) return;
        if (!head.code.starts_with("@pytest.mark.")) throw Error("line {} is not one that mlassay wrote", head.number);
        require_no_imported_name(statement);
    }

    [[nodiscard]] std::string upgraded_test(const TestStatement& test, bool has_decorator) const {
        const Line& head = test[0];
        if (replays(test)) {
            require_no_imported_name(test);
            return text_of(test);
        }
        const bool has_no_parameters = head.code.ends_with("():") || head.code.ends_with("()->None:");
        if (!head.code.starts_with("deftest") || !has_no_parameters || test.size() == 1)
            throw Error("line {} has a function that is no test, or that takes parameters", head.number);
        // Below its comments and its docstring.
        const auto body =
            std::find_if(test.begin() + 1, test.end() - 1, [](const Line& line) { return !line.words.empty(); });
        std::string text =
            has_decorator ? ""
                          : confinement_.decorator(root_.lexically_relative(fs::canonical(file_).parent_path())) + "\n";
        text += text_of({test.begin(), body});
        for (const std::string& statement : imports_) {
            for (const std::string& line : split(trim(statement), '\n')) text += body->indentation() + line + "\n";
        }
        return text + "\n" + text_of({body, test.end()});
    }

    const fs::path& root_;
    const fs::path& file_;
    std::vector<TestStatement> statements_;
    Confinement confinement_;
    std::vector<std::string> imports_;  // that move into each test
    std::set<std::string> imported_names_;
};

/// The folder may hold the user's own tests too.
bool is_exported(const fs::path& file, const std::string& text) {
    return file.parent_path().filename() == "found_by_mlassay" ||
           contains_any(text, {"Fails until the bug that mlassay found", "Written by mlassay to cover the branches"});
}

std::vector<fs::path> unconfined_files(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : list_folder(folder)) {
        const fs::path& file = entry.path();
        if (!file.filename().string().starts_with("test_") || !is_python_file(file.native())) continue;
        const Source source = Source::read(file);
        try {
            const std::string text = source.text();
            if (!source.is_readable() || (is_exported(file, text) && has_unconfined_test(test_statements_of(text))))
                files.push_back(file);
        } catch (const Error&) {
            files.push_back(file);  // its upgrade will say what is wrong
        }
    }
    return files;
}

}  // namespace

FixReport upgrade_tests(const std::string& project, const std::string& folder) {
    if (!project.empty() && !is_folder(project))
        throw Error("--project must be a folder that exists, not `{}`", project);
    const fs::path here = fs::current_path();
    const std::vector<Selector> selected{{here, ""}};
    const fs::path root = project.empty() ? find_project_root(selected, here) : fs::canonical(project);
    const fs::path tests = folder.empty() ? root / "tests/found_by_mlassay" : fs::absolute(folder);
    if (!is_folder(tests)) throw Error("there is no folder {}: name that of the tests with --output", tests.string());
    FixReport report;
    std::size_t count = 0;
    for (const fs::path& file : unconfined_files(fs::canonical(tests))) {
        const std::string shown = file.lexically_relative(here);
        try {
            const Source source = Source::read(file);
            if (!source.is_readable()) throw Error("it can't be read");
            source.rewritten(Upgrade(root, file, source.text()).text()).write(file);
            report.text += printable("confined " + shown) + "\n";
            ++count;
        } catch (const Error& error) {
            report.refusals.push_back(fmt::format(
                "{} still runs outside the sandbox, since {}: change that, or put `@confined` above each test and its "
                "imports inside it",
                shown, error.what()));
        }
    }
    if (count > 0) report.text += "\n";
    report.text += count == 0 && report.refusals.empty()
                       ? "Every exported test there runs in the sandbox already.\n"
                       : fmt::format("Confined the tests of {}.\n", count_of(count, "file"));
    return report;
}

std::string warning_of_unconfined_tests(const fs::path& folder) {
    const std::size_t count = unconfined_files(folder).size();
    if (count == 0) return "";
    return fmt::format(
        "warning: the tests of {} there run outside the sandbox: `mlassay export --upgrade` confines them\n",
        count_of(count, "file"));
}

}  // namespace mlassay
