#pragma once

#include <map>
#include <memory>
#include <optional>

#include "worker/mirror.h"
#include "worker/mounts.h"
#include "worker/preloader.h"
#include "worker/session.h"

namespace mlassay {

/// What all the workers of a run share.
struct WorkerSetup {
    fs::path executable;  // mlassay's own
    fs::path python;
    fs::path root;
    fs::path scratch;
    fs::path cache;  // where confined processes may keep things between runs
    const Cancellation* cancellation = nullptr;
    const Secrets* secrets = nullptr;
    const MirrorPlan* home = nullptr;
};

/// A place to run the user's code: a sandbox with its own mirror of the project, and one session at a time.
class Worker {
public:
    Worker(WorkerSetup setup, std::size_t number);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Needed before any of the user's code runs.
    void mirror(const MirrorPlan& plan);

    /// Ends the current session, and imports what the next will need.
    void warm_up(const Prelude& prelude);
    /// Later sessions get these from the zygote.
    void note_late_imports(const std::vector<std::string>& modules) { preloader_.add_late_imports(modules); }
    /// The clients that this file's targets were seen to import beyond their prelude.
    Prelude& late_clients_of(const std::string& file) { return late_clients_[file]; }

    /// Ends the current session, undoes its changes, and starts a clean one.
    Session& start_session(const Prelude& prelude);
    void end_session();
    [[nodiscard]] Session* session() { return session_.get(); }

    /// Whether the program may have read a decoy.
    [[nodiscard]] bool has_decoys() const { return !setup_.secrets->asked_for().empty(); }
    /// The next session alone gets the real secrets that the project's source names.
    void lend_secrets() { lends_secrets_ = true; }

    void keep_file_changes();
    /// False if there surely were none.
    bool undo_file_changes();

    /// The program's `$TMPDIR`.
    [[nodiscard]] const fs::path& temporary() const { return temporary_.path(); }

    /// What a `load` request tells the runner about its surroundings.
    [[nodiscard]] Json surroundings() const;
    /// The path within the project of a file in the mirror.
    [[nodiscard]] std::optional<std::string> project_path(const std::string& path) const;
    /// Spells the paths in a message as they would be without the sandbox.
    [[nodiscard]] std::string without_scratch_paths(std::string message) const;

private:
    void hand_over_secrets();
    [[nodiscard]] ConfinedCommand command() const;
    [[nodiscard]] std::vector<std::string> writable() const;

    WorkerSetup setup_;
    fs::path area_;  // all that the sandbox may write to in the scratch folder
    fs::path mirror_path_;
    Mirror home_{*setup_.home, area_ / "user" / "home"};
    MirrorPlan nothing_;
    Mirror temporary_{nothing_, area_ / "t" / "tmp"};
    fs::path original_shared_memory_ = setup_.scratch / "shm";
    MirrorPlan shared_memory_plan_ = plan_links(kSharedMemory, original_shared_memory_);
    Mirror shared_memory_{shared_memory_plan_, area_ / "s" / "shm"};
    std::optional<Mirror> mirror_;
    std::vector<Mirror*> mirrors_{&temporary_, &home_, &shared_memory_};
    std::map<std::string, std::string> covers_;  // for `.env` files that are read by their real path
    bool lends_secrets_ = false;
    Preloader preloader_;
    std::map<std::string, Prelude> late_clients_;
    std::unique_ptr<Zygote> zygote_;
    std::unique_ptr<Session> session_;
};

}  // namespace mlassay
