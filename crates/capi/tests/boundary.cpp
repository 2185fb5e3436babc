// Misuses the C library from C++, as a careless caller would. Each mistake must come back as an error value.

#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include "rulepack.h"

namespace {

void expect(bool holds, const std::string &what) {
    if (!holds) {
        std::cerr << "failed: " << what << '\n';
        std::exit(EXIT_FAILURE);
    }
}

void expect_answer(RulepackServer server, const char *request, const std::string &part) {
    const char *response = rulepack_call(server, request);
    expect(response != nullptr, "a response is never null");
    expect(std::string(response).find(part) != std::string::npos, part + " is in " + response);
    expect(rulepack_free(response) == RULEPACK_OK, "a response can be released");
}

void expect_error(RulepackServer server, const char *request, const std::string &code) {
    expect_answer(server, request, R"({"error":{"code":")" + code + '"');
}

const char *const hello = R"({"op": "hello"})";
const char *const greeting = R"({"ok":{"protocol":1,)";

void bad_requests_leave_the_server_working() {
    const RulepackServer server = rulepack_open();
    expect_error(server, nullptr, "bad_json");
    expect_error(server, "", "bad_json");
    expect_error(server, R"({"op": "hel)", "bad_json");
    expect_error(server, "{\"op\": \"\xff\xfe\"}", "bad_json");
    expect_error(server, std::string(100000, '[').c_str(), "bad_json");
    expect_error(server, R"({"op": "a\u0000b"})", "unknown_op");
    expect_error(server, R"({"op": "view", "battle": 1})", "bad_handle");
    expect_answer(server, hello, greeting);
    expect(rulepack_close(server) == RULEPACK_OK, "an open server closes");
}

void a_closed_server_stays_closed() {
    const RulepackServer closed = rulepack_open();
    expect(rulepack_close(closed) == RULEPACK_OK, "an open server closes");
    const RulepackServer open = rulepack_open();
    for (const RulepackServer stale : {closed, RulepackServer{0}, ~RulepackServer{0}}) {
        expect_error(stale, hello, "bad_handle");
        expect(rulepack_close(stale) == RULEPACK_BAD_HANDLE, "only an open server closes");
    }
    expect(rulepack_close(open) == RULEPACK_OK, "the other server is still open");
}

void a_response_outlives_its_server_and_is_released_once() {
    const RulepackServer server = rulepack_open();
    const char *response = rulepack_call(server, hello);
    rulepack_close(server);
    expect(std::string(response).find(greeting) == 0, "the response can still be read");
    for (const char *other : {static_cast<const char *>(nullptr), hello, response + 1}) {
        expect(rulepack_free(other) == RULEPACK_BAD_HANDLE, "only a response can be released");
    }
    expect(rulepack_free(response) == RULEPACK_OK, "a response can be released");
    expect(rulepack_free(response) == RULEPACK_BAD_HANDLE, "but not twice");
}

void threads_share_a_server() {
    const RulepackServer server = rulepack_open();
    std::vector<std::thread> threads;
    for (int count = 0; count < 4; count++) {
        threads.emplace_back([server] {
            for (int call = 0; call < 50; call++) {
                expect_answer(server, hello, greeting);
            }
        });
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
    rulepack_close(server);
}

} // namespace

int main() {
    expect(rulepack_protocol() == RULEPACK_PROTOCOL, "the header matches the library");
    bad_requests_leave_the_server_working();
    a_closed_server_stays_closed();
    a_response_outlives_its_server_and_is_released_once();
    threads_share_a_server();
}
