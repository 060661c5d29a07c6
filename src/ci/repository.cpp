#include "ci/repository.h"

#include "base/error.h"
#include "base/text.h"
#include "worker/interpreter.h"

namespace mlassay {
namespace {

std::string without_line_end(std::string text) {
    if (text.ends_with('\n')) text.pop_back();
    return text;
}

}  // namespace

Repository::Repository(fs::path project, const Cancellation& cancellation)
    : project_(std::move(project)), cancellation_(cancellation) {
    if (!find_command("git"))
        throw Error("--changed needs git, which is not on the path: install it, or leave the option out");
    const GitReply reply = ask(project_, {"rev-parse", "--show-toplevel"});
    if (!reply.succeeded)
        throw Error("--changed needs a git repository, and git finds none to use at {}: {}", project_.string(),
                    reply.complaint);
    top_ = fs::weakly_canonical(without_line_end(reply.output));
    if (ask(project_, {"check-ignore", "--quiet", "--", project_}).succeeded && project_ != top_)
        throw Error("git ignores {}, so --changed can't tell what changed there: leave the option out",
                    project_.string());
}

std::optional<std::string> Repository::commit_named(const std::string& name) const {
    // No commit's name starts with these, and git would read it as an option or as a negation.
    if (name.starts_with('-') || name.starts_with('^')) return std::nullopt;
    const GitReply reply = ask(top_, {"rev-parse", "--verify", "--quiet", name + "^{commit}"});
    return reply.succeeded ? std::optional(without_line_end(reply.output)) : std::nullopt;
}

std::optional<std::string> Repository::base(const std::string& name) const {
    std::optional<std::string> head = commit_named("HEAD");
    if (name.empty()) return head;
    const std::optional<std::string> other = commit_named(name);
    if (!other) throw Error("--changed: git knows no commit `{}`: check the name, or fetch it first", name);
    const GitReply reply = head ? ask(top_, {"merge-base", *head, *other}) : GitReply{};
    if (!reply.succeeded)
        throw Error(
            "--changed: `{}` and HEAD have no commit in common: if this clone is shallow, fetch more of its history",
            name);
    return without_line_end(reply.output);
}

std::set<std::string> Repository::changed_since(const std::optional<std::string>& commit) const {
    const std::vector<std::string> untracked{"ls-files", "-z", "--others", "--exclude-standard"};
    const std::vector<std::string> tracked = commit
                                                 ? std::vector<std::string>{"diff",          "-z",
                                                                            "--name-only",   "--no-renames",
                                                                            "--no-ext-diff", "--ignore-submodules=none",
                                                                            *commit,         "--"}
                                                 : std::vector<std::string>{"ls-files", "-z", "--cached"};
    std::set<std::string> files;
    for (const std::vector<std::string>& question : {tracked, untracked}) {
        const GitReply reply = ask(top_, question);
        if (!reply.succeeded) throw Error("--changed: `git {}` failed: {}", question[0], reply.complaint);
        for (std::string name : reply.names()) {
            if (name.ends_with('/')) name.pop_back();  // a repository of its own
            files.insert((top_ / name).lexically_relative(project_));
        }
    }
    return files;
}

std::string Repository::text_at(const std::string& commit, const std::string& file) const {
    return ask(project_, {"cat-file", "blob", commit + ":./" + file}).output;
}

std::vector<std::string> Repository::sources_with(const std::string& commit,
                                                  const std::vector<std::string>& words) const {
    std::vector<std::string> question{"grep",           "-z",        "--files-with-matches", "--fixed-strings",
                                      "--no-full-name", "--no-color"};
    for (const std::string& word : words) question.insert(question.end(), {"-e", word});
    question.insert(question.end(), {commit, "--", "*.py"});
    std::vector<std::string> files = ask(project_, question).names();
    for (std::string& file : files) file.erase(0, commit.size() + 1);
    return files;
}

}  // namespace mlassay
