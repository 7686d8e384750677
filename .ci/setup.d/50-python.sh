# For the tests of policies that are programs.
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends python3
