# For the checks of JavaScript. Another maker's Node.js brings its own npm, and Debian's would conflict with it.
command -v npm >/dev/null || DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends nodejs npm
