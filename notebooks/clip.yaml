# Sections are those of Radford et al. 2021, arXiv 2103.00020.
paper: CLIP
notebooks:
  20_clip_from_scratch:
    minutes: {standard: 1.1, quick: 0.8, benchmarks: 0.9}
    data: [emoji]
    profiles:
      quick: {seeds: 1}
      smoke: {seeds: 1, steps: 10}
      benchmarks: {data_set: flickr8k, steps: 600}
    claims:
      zero-shot-resnet:
        statement: Two encoders trained from scratch on pairs recognise classes that they never saw.
        published: 76.2% zero-shot accuracy on ImageNet, after 400 million pairs
        source: section 3.3
        setting: A small ResNet, 3,895 emoji drawings, 319 held-out concepts
        measure: R@1 on held-out concepts
        first: the trained model
        second: guessing
      zero-shot-vit:
        statement: The recipe also works with a vision transformer as the image encoder.
        published: CLIP is trained with both kinds of image encoder
        source: Radford et al. 2021
        setting: A small ViT, on the same data
        measure: R@1 on held-out concepts
        first: the trained model
        second: guessing
      shared-space:
        statement: The shared space matches new pictures with their texts.
        published: The encoders learn which caption goes with which picture
        source: Radford et al. 2021
        setting: The ResNet, on new drawings of 1,436 known concepts
        measure: R@1 on held-out drawings
        first: the trained model
        second: the nearest training picture in pixels
  21_clip_objectives:
    minutes: {standard: 2.8, quick: 0.9}
    data: [emoji]
    profiles:
      quick: {seeds: 1}
      smoke: {seeds: 1, lengths: [4, 8], concepts: 40}
    claims:
      contrastive-is-faster:
        statement: The contrastive objective learns faster than predicting a bag of words.
        published: 4 times fewer images for the same zero-shot accuracy
        source: section 2.3
        setting: One small ResNet, three lengths of training, 319 held-out emoji concepts
        measure: Zero-shot R@1, averaged over the lengths
        first: contrastive
        second: bag of words
      bag-is-faster:
        statement: Predicting a bag of words learns faster than captioning.
        published: 3 times fewer images for the same zero-shot accuracy
        source: section 2.3
        setting: The same runs
        measure: Zero-shot R@1, averaged over the lengths
        first: bag of words
        second: captioning
  22_clip_prompts:
    minutes: {standard: 0.1, benchmarks: 8}
    profiles:
      benchmarks: {task_names: [imagenette, cifar-10]}
    claims:
      ensemble-helps:
        statement: An ensemble of templates beats one template.
        published: +3.5 points on ImageNet, with 80 templates
        source: section 3.1.4
        setting: SigLIP, four tasks with 1,854 test pictures in all
        measure: Accuracy
        first: 16 templates
        second: one template
      template-helps:
        statement: A template beats the bare class name.
        published: +1.3 points on ImageNet
        source: section 3.1.4
        setting: The same tasks
        measure: Accuracy
        first: one template
        second: the bare name
  23_clip_few_shot:
    minutes: {standard: 0.1, benchmarks: 0.2}
    profiles:
      benchmarks: {task_names: [imagenette, cifar-10], abstract: ""}
    claims:
      worth-four-shots:
        statement: Zero-shot matches a probe with four labelled examples a class.
        published: About 4 shots on average; from under 1 to 184 by data set
        source: section 3.1.5
        setting: SigLIP, four tasks with 1,854 test pictures in all
        measure: Accuracy
        first: zero-shot
        second: 4 shots
        margin: 2
      beats-one-shot:
        statement: Zero-shot beats a probe with one labelled example a class.
        published: Zero-shot is worth 5.4 shots on the median data set
        source: section 3.1.5
        setting: The same tasks
        measure: Accuracy
        first: zero-shot
        second: 1 shot
      full-probe-wins:
        statement: A probe with all the labels beats zero-shot.
        published: By 10 to 25 points on most data sets
        source: section 3.1.5
        setting: The same tasks
        measure: Accuracy
        first: the full probe
        second: zero-shot
      weak-when-abstract:
        statement: Zero-shot is weak on an abstract task.
        published: Counting, satellite pictures and traffic signs are among its weakest tasks
        source: section 3.1.5
        setting: Telling thin, regular and bold letters apart
        measure: Accuracy
        first: zero-shot
        second: halfway from guessing to the full probe
        lower_is_better: true
  24_clip_robustness:
    minutes: {standard: 0.7, quick: 0.3}
    data: [emoji]
    profiles:
      quick: {seeds: 1}
      smoke: {seeds: 1, steps: 20}
    claims:
      zero-shot-is-robust:
        statement: Zero-shot loses less under a shift than supervised models of its accuracy would.
        published: The gap under shift shrinks by up to 75%
        source: section 3.3
        setting: SigLIP on emoji groups, from Twemoji to three other styles, 405 test emoji
        measure: Effective robustness in points
        first: zero-shot
        second: the supervised trend
      probe-gains-less:
        statement: Fitting a probe helps more in its training distribution than under a shift.
        published: ImageNet rises from 76.2 to 85.4, and the average under shift falls slightly
        source: section 3.3
        setting: A probe on SigLIP's embeddings of Twemoji
        measure: The probe's gain over zero-shot
        first: in Twemoji
        second: in the other styles
      probe-gains-nothing:
        statement: Under a shift, zero-shot is no worse than the probe.
        published: The probe's average under shift is slightly lower
        source: section 3.3
        setting: The same probe
        measure: Accuracy in the other styles
        first: zero-shot
        second: the probe
        margin: 2
