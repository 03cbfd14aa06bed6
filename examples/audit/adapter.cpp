// An adapter in C++, which needs no part of lsqed: lsqed audit -- ./adapter

#include <json/json.h>

#include <iostream>
#include <sstream>
#include <string>

int main() {
  Json::StreamWriterBuilder one_line;
  one_line["indentation"] = "";
  for (std::string line; std::getline(std::cin, line);) {
    Json::Value request, reply;
    std::istringstream(line) >> request;
    reply["id"] = request["id"];
    if (request["op"] == "cost") {
      double sum = 0;
      for (Json::ArrayIndex i = 0; i < request["y"].size(); ++i) {
        double error = request["b"].asDouble() - request["y"][i].asDouble();
        for (Json::ArrayIndex j = 0; j < request["w"].size(); ++j)
          error += request["w"][j].asDouble() * request["x"][i][j].asDouble();
        sum += error * error;
      }
      reply["cost"] = sum / (2 * request["y"].size());
    } else {
      reply["unsupported"] = true;
    }
    std::cout << Json::writeString(one_line, reply) << '\n' << std::flush;
  }
}
