#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/memo.h"
#include "scan/project.h"
#include "scan/targets.h"
#include "scan/word_index.h"
#include "subject/settings.h"
#include "worker/scratch.h"
#include "worker/solver_process.h"
#include "worker/worker.h"

namespace mlassay {

/// A project that has been read, with what every command needs to work on it. Workers may share it.
class Workspace {
public:
    /// Outlines the selected files, those that hold annotations, and what they import. Throws `Error`.
    Workspace(fs::path executable, fs::path root, Settings settings, const std::vector<Selector>& selectors,
              const Cancellation& cancellation);
    /// Has no index and no selections until `read` is called.
    Workspace(fs::path executable, fs::path root, Settings settings, const Cancellation& cancellation);

    /// The files that `read` would start from, before their imports. Throws `Error`.
    std::vector<std::string> select(const std::vector<Selector>& selectors);
    void read(std::vector<std::string> files);
    /// Of these files, and what they import.
    std::unique_ptr<Index> index_of(std::vector<std::string> files);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
    [[nodiscard]] const Index& index() const { return *index_; }
    [[nodiscard]] const std::optional<fs::path>& solver() const { return solver_; }
    [[nodiscard]] const Cancellation& cancellation() const { return *setup_.cancellation; }
    [[nodiscard]] const fs::path& python() const { return setup_.python; }
    [[nodiscard]] const std::vector<Selection>& selections() const { return selections_; }
    /// Null unless `--changed` keeps to some of the targets.
    [[nodiscard]] Sieve* sieve() { return sieve_ ? &*sieve_ : nullptr; }
    void set_sieve(Sieve sieve) { sieve_ = std::move(sieve); }
    [[nodiscard]] ProjectFiles& files() { return files_; }
    /// It is built when it is first asked for.
    [[nodiscard]] const WordIndex& words() const;
    [[nodiscard]] Memo& memo() const { return memo_; }
    /// Its `sys.version`, or nothing where it would not say.
    [[nodiscard]] const std::string& python_version() const { return python_version_; }
    /// Those that the settings name, and those at the project's top.
    [[nodiscard]] std::vector<fs::path> own_catalogues() const;
    /// How many things to do at once.
    [[nodiscard]] std::size_t jobs() const;

    /// Downloads the vocabularies that these calls lack, unless offline. Call it before any case runs.
    /// Gives a note for each download that failed.
    std::vector<std::string> fetch_vocabularies(const std::vector<std::string>& calls);

    /// The program's working directory, within the project.
    [[nodiscard]] const std::string& folder() const { return folder_; }
    void set_folder(std::string folder) { folder_ = std::move(folder); }

    /// The user's fixture as the runner takes it, or null.
    [[nodiscard]] Json fixture() const;

    /// What its sessions start with.
    [[nodiscard]] Prelude prelude_for(const Target& target) const;

    /// Ready to run the user's code. Each is for one thread.
    Worker& worker(std::size_t number);

    [[nodiscard]] Limits limits(Moment deadline) const;

private:
    Outline outline(const std::string& file, std::size_t worker);
    Json ask_for_tree(const fs::path& file, std::size_t worker);
    Worker& bare_worker(std::size_t number);
    void add_annotated_services();

    Settings settings_;
    Catalogue catalogue_;
    Scratch scratch_;
    Secrets secrets_;
    MirrorPlan home_plan_ = plan_home(environment_variable("HOME"));
    WorkerSetup setup_;
    std::optional<fs::path> solver_ = find_solver(setup_.executable);
    std::string folder_;
    std::vector<Selection> selections_;
    std::optional<Sieve> sieve_;
    std::string python_version_;
    mutable ProjectFiles files_;
    mutable std::once_flag has_words_;
    mutable std::unique_ptr<WordIndex> words_;
    mutable Memo memo_;
    std::shared_ptr<NamePool> names_ = std::make_shared<NamePool>();
    std::unique_ptr<Index> index_;
    std::once_flag prepared_;
    MirrorPlan mirror_plan_;
    std::mutex workers_mutex_;
    std::map<std::size_t, std::unique_ptr<Worker>> workers_;
};

}  // namespace mlassay
