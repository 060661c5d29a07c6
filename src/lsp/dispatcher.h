#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lsp/publisher.h"
#include "lsp/tester.h"

namespace mlassay::lsp {

/// Gives each message its meaning, within the protocol's life cycle.
class Dispatcher {
public:
    Dispatcher(Session& session, std::string version);

    /// Whatever is wrong with it goes back to the editor, and changes nothing else.
    void handle(const Message& message);
    /// Moves scans and tests on, and publishes the results. Never waits.
    void advance();

    std::vector<int> descriptors();
    [[nodiscard]] bool is_busy() const;
    /// After `exit`, or once the editor's process has ended.
    [[nodiscard]] bool is_over() const;
    [[nodiscard]] bool was_shut_down() const { return phase_ == Phase::shut_down; }

private:
    enum class Phase : std::uint8_t { starting, running, shut_down };

    /// Nothing for a request that is answered later.
    std::optional<Json> answer(const Message& request);
    void take(const std::string& method, const Json& params);

    Json initialize(const Json& params);
    void watch_files();
    void configure(const Json& settings);
    void change_folders(const Json& added, const Json& removed);
    void change_document(const std::string& method, const Json& params);
    std::optional<Json> execute(const Message& request);
    void apply_fix(const Json& request_id, const std::string& finding_id);

    Session& session_;
    std::string version_;
    Scanner scanner_;
    Tester tester_;
    Publisher publisher_;
    Phase phase_ = Phase::starting;
    bool has_exited_ = false;
    pid_t editor_process_ = 0;
};

}  // namespace mlassay::lsp
