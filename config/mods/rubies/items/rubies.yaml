rough_ruby: {}
ruby: {}
